// How many times real time the site runs in Chromium: in turbo, beside a native release build, and at true speed
// with the CPU slowed six times.

import { chromium } from "@playwright/test";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { launchOptions } from "./chromium.mjs";

const MEASURED_MILLISECONDS = 1500;
const ROUNDS = 5;
const NATIVE_SECONDS = 400;
const NATIVE = `${import.meta.dirname}/../../target/release/zxtower`;
const BUSY = "10 FOR I=1 TO 1000\n20 LET A=SQR I*SIN I\n30 PRINT AT 5,5;A\n40 NEXT I\n50 GOTO 10\n";
const FRAMES_A_SECOND = { zx81: 50.6, spectrum48: 50.08, spectrum128: 50.02, ts2068: 60.1 };

/** @param {string} listing */
function nativeSpeed(listing) {
  const start = performance.now();
  execFileSync(NATIVE, ["run", "--rom", "builtin", listing, "--do", `wait ${NATIVE_SECONDS}s`]);
  return Math.round((1000 * NATIVE_SECONDS) / (performance.now() - start));
}

execFileSync("cargo", ["build", "--release", "-p", "zxtower"], { stdio: "inherit" });
const folder = mkdtempSync(join(tmpdir(), "zxtower-"));
const server = spawn("node", [`${import.meta.dirname}/serve.mjs`, "8124"]);
await once(server.stdout, "data");
const browser = await chromium.launch(launchOptions);
try {
  const page = await browser.newPage();
  const devtools = await page.context().newCDPSession(page);
  const progress = () =>
    page.locator(".machine").evaluate(({ dataset }) => [Number(dataset.frames), Number(dataset.time)]);
  /** @param {number} framesASecond */
  const speed = async (framesASecond) => {
    await page.waitForTimeout(1000);
    const [firstFrame = 0, start = 0] = await progress();
    await page.waitForTimeout(MEASURED_MILLISECONDS);
    const [lastFrame = 0, end = 0] = await progress();
    return Number(((1000 * (lastFrame - firstFrame)) / (end - start) / framesASecond).toFixed(2));
  };
  await page.goto("http://localhost:8124/");
  const rows = [];
  for (const [machine, framesASecond] of Object.entries(FRAMES_A_SECOND)) {
    const listing = join(folder, "busy.bas");
    writeFileSync(listing, `#!machine ${machine}\n${BUSY}`);
    await page.locator("input[type=file]").first().setInputFiles(listing);
    let [turbo, native] = [0, 0];
    for (let round = 0; round < ROUNDS; round++) {
      // The key also lets the page play sound.
      await page.keyboard.press("F4");
      turbo = Math.max(turbo, Math.round(await speed(framesASecond)));
      await page.keyboard.press("F4");
      native = Math.max(native, nativeSpeed(listing));
    }
    const share = `${Math.round((100 * turbo) / native)}%`;
    await devtools.send("Emulation.setCPUThrottlingRate", { rate: 6 });
    rows.push({ machine, turbo, native, share, "CPU slowed 6 times": await speed(framesASecond) });
    await devtools.send("Emulation.setCPUThrottlingRate", { rate: 1 });
  }
  console.table(rows);
} finally {
  await browser.close();
  server.kill();
  rmSync(folder, { recursive: true });
}
