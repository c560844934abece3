// How the tests and the benchmark start Chromium.

/** @type {import("@playwright/test").LaunchOptions} */
export const launchOptions = {
  // Without CHROMIUM, it is the one that `npx playwright install chromium` fetches.
  executablePath: process.env.CHROMIUM,
  args: ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"],
};
