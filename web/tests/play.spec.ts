import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import {
  corner,
  download,
  expect,
  pick,
  press,
  problems,
  projectFile,
  screen,
  test,
  visit,
  zxtower,
} from "./site";

test("Hanoi is running when the page opens, and solves itself @phone", async ({ page }) => {
  await page.goto("./");
  await expect(screen(page)).toContainText("HOW MANY");
  await expect(page.getByText("never a larger disc onto a smaller")).toBeVisible();
  await page.keyboard.type("3");
  await expect(screen(page)).toContainText("COMPUTER TO SOLVE");
  await page.keyboard.type("y");
  await press(page, "Turbo");
  await expect(screen(page)).toContainText("SOLVED");
});

test("at most 700 KiB, compressed, is fetched before Hanoi runs", async ({ page }) => {
  const sizes: Promise<number>[] = [];
  page.on("response", (response) => sizes.push(response.body().then((body) => gzipSync(body).length)));
  await visit(page, "play");
  const total = (await Promise.all(sizes)).reduce((sum, size) => sum + size);
  console.log(`${Math.round(total / 1024)} KiB before Hanoi runs`);
  expect(total).toBeGreaterThan(100 * 1024);
  expect(total).toBeLessThanOrEqual(700 * 1024);
});

test("the machine's own keys and the arrows work by touch @touch", async ({ page }) => {
  await visit(page, "play");
  const tap = (name: RegExp | string) => page.getByRole("button", { name }).first().tap();
  await tap(/^3(,|$)/);
  await expect(screen(page)).toContainText("COMPUTER TO SOLVE");
  await tap(/^Y(,|$)/);
  await tap("Turbo");
  await expect(screen(page)).toContainText("SOLVED");
  await tap(/^Tower$/);
  await tap("3 discs");
  await expect(screen(page)).toContainText(/MOVES +0/i);
  for (const way of [/^Up$/, /^Right$/, /^Down$/]) {
    await tap(way);
  }
  await expect(screen(page)).toContainText(/MOVES +1/i);
});

test("characters come from the layout, wherever their keys are", async ({ page }) => {
  await visit(page, "play");
  await press(page, "BASIC");
  await page.keyboard.type("print ");
  // A French keyboard: digits need shift, and # needs AltGr.
  const keys = [
    { key: '"', code: "Digit3" },
    { key: "a", code: "KeyQ" },
    { key: "#", code: "Digit3", ctrlKey: true, altKey: true, modifierAltGraph: true },
    { key: "7", code: "Digit7", shiftKey: true },
    { key: '"', code: "Digit3" },
  ];
  await page.locator(".typing").evaluate((field, all) => {
    all.forEach((key) =>
      ["keydown", "keyup"].forEach((type) => field.dispatchEvent(new KeyboardEvent(type, key))),
    );
  }, keys);
  await page.keyboard.type(";6*7\n");
  await expect(screen(page)).toContainText("a#742");
});

test("a paused machine does not run, and sound is played unless it is muted", async ({ page }) => {
  await page.addInitScript(() => {
    AudioBufferSourceNode.prototype.start = function () {
      const isLoud = this.buffer?.getChannelData(0).some((sample) => Math.abs(sample) > 0.02);
      document.body.dataset.loud = String(Number(document.body.dataset.loud ?? 0) + Number(isLoud));
    };
  });
  const loudBuffers = async () => Number(await page.locator("body").getAttribute("data-loud"));
  await visit(page, "play");
  await pick(page, "beep.bas", "10 BEEP 1,0: GO TO 10\n");
  await page.keyboard.press("a");
  await expect.poll(loudBuffers).toBeGreaterThan(3);
  for (const button of ["Pause", "Mute"]) {
    await press(page, button);
    const before = await loudBuffers();
    await page.waitForTimeout(500);
    expect(await loudBuffers()).toBe(before);
    await press(page, button);
    await expect.poll(loudBuffers).toBeGreaterThan(before);
  }
});

test("full screen shows the machine alone", async ({ page }) => {
  await visit(page, "play");
  await press(page, "Full screen");
  await expect.poll(() => page.evaluate(() => document.fullscreenElement?.ariaLabel)).toBe("Machine");
});

test("tapes and snapshots open, picked or dropped, whatever they are called", async ({ page }) => {
  await visit(page, "play");
  await pick(page, "TOWER.P", projectFile("programs/tower/tower.tap"));
  await expect(screen(page)).toContainText(/discs/i);
  for (const [name, machine] of Object.entries({
    "zx81-1.zxs": "ZX81",
    "ts2068-1.szx": "TS2068",
    "spectrum48-1.z80": "48K",
  })) {
    const dataTransfer = await page.evaluateHandle(
      (file) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([new Uint8Array(file.bytes)], file.name));
        return transfer;
      },
      { name, bytes: [...projectFile(`tests/stored/${name}`)] },
    );
    await page.dispatchEvent("canvas", "drop", { dataTransfer });
    await expect(page.locator(".status")).toContainText(machine);
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(name);
  }
});

test("a listing runs in any encoding", async ({ page }) => {
  await visit(page, "play");
  await pick(page, "old.bas", Buffer.from('10 print "£5"\r\n', "latin1"));
  await expect(screen(page)).toContainText("£5");
  await pick(page, "wide.bas", Buffer.from('\ufeff10 print "©6"\r\n', "utf16le"));
  await expect(screen(page)).toContainText("©6");
});

test("a ROM that is opened runs", async ({ page }) => {
  await visit(page, "play");
  // DI; LD A,2; OUT (254),A; HALT: a red border.
  await pick(page, "red.rom", Buffer.concat([Buffer.from([0xf3, 0x3e, 2, 0xd3, 254, 0x76])], 16384));
  await expect.poll(() => corner(page)).toEqual([215, 0, 0]);
});

test("a bad or oversized file gets a message that names it, and the machine goes on", async ({ page }) => {
  await visit(page, "play");
  await pick(page, "cut.tap", projectFile("programs/tower/tower.tap").subarray(0, 9));
  await expect(problems(page)).toContainText("cut.tap");
  await pick(page, "<img src=x>.bas", '10 PRINT "A"\n20 PRIMT <b>1</b>\n');
  await expect(problems(page)).toContainText("<img src=x>.bas:2");
  await page
    .locator("input[type=file]")
    .first()
    .evaluate((input: HTMLInputElement) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(65 << 20)], "huge.tzx"));
      input.files = transfer.files;
      input.dispatchEvent(new Event("change"));
    });
  await expect(problems(page)).toContainText("huge.tzx is too big");
  await page.locator(".typing").pressSequentially("3");
  await expect(screen(page)).not.toContainText("HOW MANY");
});

test("a saved state outlasts a reload, and opens on the command line @phone", async ({ page }, info) => {
  await visit(page, "play");
  await pick(page, "ask.bas", '10 INPUT a: PRINT "GOT ";a: INPUT b: PRINT "SUM ";a+b\n');
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("ask.bas");
  await page.keyboard.type("40\n");
  await expect(screen(page)).toContainText("GOT 40");
  await press(page, "Save state");
  await expect(page.getByRole("button", { name: /^Resume/ })).toBeVisible();
  await page.reload();
  await page.getByRole("button", { name: /^Resume/ }).click();
  await page.keyboard.type("2\n");
  await expect(screen(page)).toContainText("SUM 42");
  const label = await page.getByRole("button", { name: /^Download ask/ }).getAttribute("aria-label");
  const state = await download(page, label ?? "");
  expect(zxtower(info.outputDir, "run", state, "--do", 'type "3\\n"; wait "SUM 43"').status).toBe(0);
  expect(readFileSync(await download(page, "Screenshot")).toString("latin1", 1, 4)).toBe("PNG");
});
