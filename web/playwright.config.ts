import { defineConfig } from "@playwright/test";
import { launchOptions } from "./scripts/chromium.mjs";

// From a sub-folder, where an absolute path in the site would fail.
const site = "http://localhost:8123/some/folder/";

export default defineConfig({
  testDir: "tests",
  forbidOnly: true,
  fullyParallel: true,
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  reporter: "list",
  use: { baseURL: site, launchOptions, actionTimeout: 30_000 },
  webServer: { command: "node scripts/serve.mjs 8123 /some/folder/", url: site },
  projects: [
    { name: "desktop", grepInvert: /@touch/, use: { viewport: { width: 1280, height: 800 } } },
    {
      name: "phone",
      grep: /@phone|@touch/,
      use: { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true },
    },
  ],
});
