import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { deflateSync } from "node:zlib";
import {
  download,
  editor,
  expect,
  pick,
  press,
  problems,
  projectFile,
  runProgram,
  runTests,
  screen,
  test,
  visit,
  write,
  zxtower,
} from "./site";

test.beforeEach(({ page }) => visit(page, "write"));

test("one key runs the program, on any machine, and its variables are shown @phone", async ({ page }) => {
  await runProgram(page, '10 LET A=6*7\n20 PRINT "IT IS ";A\n');
  await expect(screen(page)).toContainText("IT IS 42");
  await expect(page.locator(".variables")).toHaveText(/^a42$/i);
  for (const label of ["ZX81", "Spectrum 128K", "TS2068"]) {
    await page.getByRole("combobox", { name: "Machine" }).selectOption({ label });
    await press(page, "Run");
    await expect(page.locator(".status")).toHaveText(label);
    await expect(screen(page)).toContainText("IT IS 42");
  }
});

test("RANDOMIZE gives other numbers at each run", async ({ page }) => {
  const numbers = new Set<string>();
  for (const run of [1, 2, 3]) {
    await runProgram(page, `10 RANDOMIZE: PRINT RND'"RUN ${run}"`);
    await expect(screen(page)).toContainText(`RUN ${run}`);
    numbers.add((await screen(page).textContent())?.split("\n")[0] ?? "");
  }
  expect(numbers.size).toBeGreaterThan(1);
});

test("keywords are coloured and completed, and mistakes are marked as they are typed", async ({ page }) => {
  await write(page, "");
  await page.keyboard.press("Backspace");
  await page.keyboard.type("10 rando");
  await page.getByRole("option", { name: /RANDOMIZE/i }).click();
  await expect(editor(page).locator(".token-statement").first()).toHaveText(/RANDOMIZE/i);
  await page.keyboard.insertText('\n20 PRIMT 1\n30 PRINT "open\n');
  await expect(page.locator(".cm-lint-marker-error")).toHaveCount(2);
});

test("a block graphic from the picker is printed", async ({ page }) => {
  await write(page, '10 PRINT "(');
  await page.getByText("Block graphics").click();
  await press(page, "Block: ink top left, ink bottom right");
  await page.keyboard.insertText(')"');
  await press(page, "Run");
  await expect(screen(page)).toContainText("(▚)");
});

test("a report points at its line @phone", async ({ page }) => {
  await runProgram(page, "10 LET a=1\n\n# Nothing sets b.\n20 PRINT a+b\n30 STOP\n");
  await expect(page.locator(".report")).toContainText("Variable not found");
  await expect(page.locator(".reported")).toHaveText("20 PRINT a+b");
});

test("every example passes its tests @phone", async ({ page }) => {
  const names = await page.locator('optgroup[label="Examples"] option').allTextContents();
  expect(names.length).toBeGreaterThan(3);
  for (const name of names) {
    await page.getByRole("combobox", { name: "Program" }).selectOption(`example ${name}`);
    await press(page, "Run tests");
    await expect(page.locator(".verdict")).toHaveText(/^[1-9]\d* passed, 0 failed$/);
  }
});

test("a test that fails shows what it found", async ({ page }) => {
  await write(page, "10 LET a=41\n");
  await runTests(page, 'wait report 0\ncase "<b>right</b>"\nexpect a = 41\ncase "wrong"\nexpect a = 42\n');
  await expect(page.locator(".verdict")).toHaveText("1 passed, 1 failed");
  await expect(page.locator(".outcomes").first()).toContainText(/is 41, not 42/);
  await expect(page.locator(".outcomes").last()).toHaveText("PASS <b>right</b>");
});

test("a runaway program and an endless test leave the page alive", async ({ page }) => {
  await runProgram(page, "10 GO TO 10\n");
  await press(page, "Turbo");
  await runTests(page, "wait 3000s\n".repeat(100));
  await expect(page.getByRole("progressbar")).toBeVisible();
  await press(page, "Stop");
  await expect(page.locator(".verdict")).toHaveText("Stopped before the end.");
  await page.locator(".typing").press("Escape");
  await expect(screen(page)).toContainText("BREAK");
});

for (const [machine, snapshot] of Object.entries({
  zx81: "zxs",
  spectrum48: "szx",
  spectrum128: "szx",
  ts2068: "szx",
})) {
  test(`a script gives the same frames, sound and state as natively on the ${machine}`, async ({
    page,
  }, info) => {
    const colour = machine === "zx81" ? "" : "25 BORDER I-8*INT (I/8): BEEP .02,I\n";
    const listing = `10 INPUT N\n15 FOR I=1 TO N\n20 PLOT RND*60,20+20*SIN I\n${colour}30 PRINT AT 0,0;SQR I\n40 NEXT I\n`;
    const outputs = ["frames.gif", "sound.wav", `state.${snapshot}`];
    const steps = `record "frames.gif"\nrecord "sound.wav"\ntype "12\\n"\nwait report 0\nsave "state.${snapshot}"\n`;
    await write(page, listing);
    await page.getByRole("combobox", { name: "Machine" }).selectOption(machine);
    await runTests(page, steps);
    await expect(page.locator(".verdict")).toHaveText("1 passed, 0 failed");

    const native = info.outputPath("native");
    mkdirSync(native);
    writeFileSync(`${native}/Guess the number.bas`, listing);
    writeFileSync(`${native}/same.zxt`, `machine ${machine}\nload "Guess the number.bas"\n${steps}`);
    expect(zxtower(native, "test", "same.zxt")).toMatchObject({ status: 0 });
    for (const name of outputs) {
      const inBrowser = readFileSync(await download(page, `Download ${name}`));
      expect(inBrowser.equals(readFileSync(`${native}/${name}`)), name).toBe(true);
    }
  });
}

test("the listing, the tape and the tests that are downloaded work on the command line", async ({
  page,
}, info) => {
  await download(page, "Listing");
  expect(zxtower(info.outputDir, "test", await download(page, "Test script")).text).toContain("4 passed");
  const tape = await download(page, "Tape");
  expect(zxtower(info.outputDir, "run", tape, "--do", 'wait "Your guess"').status).toBe(0);
});

test("the downloaded page plays from disk with no network, and its text stays text", async ({
  page,
  context,
}) => {
  const name = "</title><script>alert(1)</script>";
  await page.getByRole("textbox", { name: "Name" }).fill(name);
  await write(page, '10 PRINT "</script><!--": INPUT a: PRINT "TWICE ";2*a\n');
  const file = await download(page, "Web page");
  await context.setOffline(true);
  await page.goto(pathToFileURL(file).href);
  await expect(screen(page)).toContainText("</script><!--");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(name);
  await page.keyboard.type("21\n");
  await expect(screen(page)).toContainText("TWICE 42");
});

test("a link carries a whole program to another browser", async ({ page, browser }) => {
  await write(page, '10 PRINT "▚ <I>SENT</I>"\n');
  await page.getByRole("combobox", { name: "Machine" }).selectOption("zx81");
  await press(page, "Copy a link");
  const link = page.getByRole("textbox", { name: "Link to this program" });
  await expect(link).toHaveValue(/#write\/1\./);
  const other = await browser.newPage();
  await other.goto(await link.inputValue());
  await expect(screen(other)).toContainText("▚ <I>SENT</I>");
  await expect(other.locator(".status")).toHaveText("ZX81");
  await other.close();
});

test("a bad link gets a message that says why", async ({ page }) => {
  const packed = (text: string) => `1.${deflateSync(text).toString("base64url")}`;
  const links = [
    [packed('{"name": "a", "text": "10 CLS"}').slice(0, -9), "damaged or cut short"],
    [packed(" ".repeat(200 << 20)), "too big"],
    [packed('{"name": 1}'), "damaged or cut short"],
    ["2.AAAA", "a later zxtower"],
  ];
  for (const [link = "", message = ""] of links) {
    await page.goto(`./#write/${link}`);
    await expect(problems(page)).toContainText(message);
    await expect(editor(page)).toContainText("My number");
  }
});

test("a listing opens in any encoding, and a tape opens as its listing", async ({ page }) => {
  await pick(page, "wide.txt", Buffer.from('\ufeff10 print "£5"\r\n\r\n20 stop\r\n', "utf16le"));
  await expect(screen(page)).toContainText("£5");
  await pick(page, "tower.tap", projectFile("programs/tower/tower.tap"));
  await expect(screen(page)).toContainText(/discs/i);
  await expect(page.getByRole("textbox", { name: "Name" })).toHaveValue("tower");
});
