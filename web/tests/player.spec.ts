// The tape browser, saved states with their tapes, POKEs, listings, and the later machines.

import type { Page } from "@playwright/test";
import { readFileSync } from "node:fs";
import {
  corner,
  download,
  expect,
  pick,
  pickAll,
  press,
  problems,
  projectFile,
  screen,
  test,
  unfold,
  visit,
} from "./site";

const word = (number: number) => [number & 255, number >> 8];
const long = (number: number) => [...word(number), 0, 0];

/** A `.tap` of one file: 0 is a program, and 3 is code. */
function tapeFile(kind: number, name: string, start: number, data: number[]): Buffer {
  const block = (bytes: number[]) => [
    ...word(bytes.length + 1),
    ...bytes,
    bytes.reduce((sum, byte) => sum ^ byte),
  ];
  const header = [
    0,
    kind,
    ...Buffer.from(name.padEnd(10)),
    ...word(data.length),
    ...word(start),
    ...word(data.length),
  ];
  return Buffer.from([...block(header), ...block([255, ...data])]);
}

const level = (number: number) => tapeFile(3, `level ${number}`, 40000, [number]);
const GAME = '10 PRINT "READY"\n20 PAUSE 0: LOAD "" CODE: PRINT "GOT ";PEEK 40000: GO TO 20\n';

/** Runs a pasted listing. */
async function paste(page: Page, listing: string): Promise<void> {
  await unfold(page, "BASIC program");
  await page.getByRole("textbox", { name: "Paste a listing" }).fill(listing);
  await press(page, "Run the listing");
}

async function loads(page: Page, number: number): Promise<void> {
  await page.locator(".typing").press("a");
  await expect(screen(page)).toContainText(`GOT ${number}`);
}

test("a tape is wound and turned, and a saved state keeps its place and its other side @phone", async ({
  page,
}) => {
  await visit(page, "play");
  await paste(page, GAME);
  await expect(screen(page)).toContainText("READY");
  const program = readFileSync(await download(page, "Save as a tape"));
  await pickAll(page, {
    "Game (Side B).tap": Buffer.concat([level(4), level(5)]),
    "Game (Side A).tap": Buffer.concat([program, level(1), level(2), level(3)]),
  });
  await expect(page.getByText("Game (Side A).tap is at row 2 of 4")).toBeVisible();
  await expect(screen(page)).toContainText("READY");
  await page.getByRole("listbox", { name: "Blocks" }).selectOption({ label: 'Code "level 2", 1 byte' });
  await press(page, "Go to the block");
  await loads(page, 2);
  await press(page, "Save state");
  await expect(page.locator(".shelf img")).toBeVisible();
  await page.reload();
  await page.getByRole("button", { name: /^Resume/ }).click();
  await loads(page, 3);
  await press(page, "Turn over");
  await expect(page.getByText("Game (Side B).tap is at row 1 of 2")).toBeVisible();
  await loads(page, 4);
});

test("another tape goes in without a reset, and a loader that waits goes on", async ({ page }) => {
  await visit(page, "play");
  await paste(page, GAME);
  await expect(screen(page)).toContainText("READY");
  await page.keyboard.press("a");
  await unfold(page, "Tape");
  const input = page.locator("details input[type=file]");
  await pickAll(page, { "notes.txt": "10 STOP" }, input);
  await expect(problems(page)).toContainText("notes.txt is not a tape");
  await pickAll(page, { "<b>.tap": level(7) }, input);
  await expect(screen(page)).toContainText("GOT 7");
  await press(page, "Turn over");
  await expect(problems(page)).toContainText("found no other side of <b>.tap");
});

test("a slot opens in the middle of a block, and so does a state that has its tape beside it", async ({
  page,
}) => {
  await visit(page, "play");
  await pick(page, "slot-1.szx", projectFile("tests/stored/slot-1.szx"));
  await expect(screen(page)).toContainText("0 OK");
  await page.evaluate(
    async ({ state, tape }) => {
      const request = indexedDB.open("zxtower", 1);
      await new Promise((done) => (request.onsuccess = done));
      const item = { id: "1", kind: "state", name: "old.szx", modified: 1, bytes: new Uint8Array(state) };
      const store = request.result.transaction("items", "readwrite").objectStore("items");
      store.put({ ...item, tape: { name: "old.tap", bytes: new Uint8Array(tape) } });
      await new Promise((done) => (store.transaction.oncomplete = done));
    },
    { state: [...projectFile("tests/stored/ts2068-1.szx")], tape: [...level(1)] },
  );
  await page.reload();
  await page.getByRole("button", { name: /^Resume/ }).click();
  await expect(page.getByText("old.tap is at row 1 of 1")).toBeVisible();
});

test("POKEs are typed or opened, and undone", async ({ page }) => {
  await visit(page, "play");
  await paste(page, '10 POKE 40000,3\n20 PRINT AT 0,0;"LIVES ";PEEK 40000;". ": GO TO 20');
  await expect(screen(page)).toContainText("LIVES 3.");
  await unfold(page, "POKEs");
  const typed = page.getByRole("textbox", { name: "Address and value" });
  await typed.fill("100,1");
  await typed.press("Enter");
  await expect(problems(page)).toContainText("address 100 is in the ROM");
  await typed.fill("poke $9C40,99");
  await typed.press("Enter");
  await expect(screen(page)).toContainText("LIVES 99.");
  await page.getByRole("checkbox", { name: "POKE 40000,99" }).uncheck();
  await expect(screen(page)).toContainText("LIVES 3.");
  await pick(page, "bad.pok", "NLives\nZ 8 40000");
  await expect(problems(page)).toContainText("bad.pok: line 2");
  await pick(page, "GAME.POK", Buffer.from("NLives <£>\r\nZ 8 40000 256 3\r\nY", "latin1"));
  await page.getByRole("textbox", { name: "Value for Lives <£>" }).fill("12");
  await page.getByRole("checkbox", { name: "Lives <£>" }).check();
  await expect(screen(page)).toContainText("LIVES 12.");
});

test("a pasted listing runs, and is saved with what was typed into it", async ({ page }) => {
  await visit(page, "play");
  await paste(page, "10 PRIMT");
  await expect(problems(page)).toContainText("pasted.bas:1");
  await page.getByRole("textbox", { name: "Paste a listing" }).fill("10 print 6*7");
  await press(page, "Run the listing");
  await expect(screen(page)).toContainText("42");
  await page.keyboard.type("20 stop\n");
  await expect(screen(page)).toContainText("20>STOP");
  expect(readFileSync(await download(page, "Save as a listing"), "utf8")).toMatch(/10 PRINT 6\*7\n *20 STOP/);
});

test("every machine in the list runs Hanoi", async ({ page }) => {
  await visit(page, "play");
  const models = page.getByRole("combobox", { name: "Model" });
  const titles = (await models.locator("option").allTextContents()).slice(1);
  expect(titles).toHaveLength(11);
  for (const label of titles) {
    await models.selectOption({ label });
    await expect(page.locator(".status")).toContainText(label);
    await expect(screen(page)).toContainText("HOW MANY");
  }
});

test("ULAplus colours are shown", async ({ page }) => {
  await visit(page, "play");
  await unfold(page, "Extra hardware");
  await page.getByRole("checkbox", { name: "ULAplus colours" }).check();
  // The palette is switched on, and the border's entry is made orange.
  await paste(page, "10 OUT 48955,64: OUT 65339,1: OUT 48955,8: OUT 65339,BIN 10011100: BORDER 0: PAUSE 0");
  await expect.poll(() => corner(page)).toEqual([255, 146, 0]);
});

test("a recording plays its input", async ({ page }) => {
  // IN A,(254); OUT (254),A; HALT. Only the recording gives the IN a 4, which is green.
  const state = Buffer.alloc(27 + 0xc000);
  state.set(word(0x9000), 23);
  state.set(word(0x8000), 27 + 0x5000);
  state.set([0xdb, 254, 0xd3, 254, 0x76], 27 + 0x4000);
  const block = (kind: number, ...body: number[][]) => [
    kind,
    ...long(body.flat().length + 5),
    ...body.flat(),
  ];
  const frames = [
    [...word(10), ...word(1), 4],
    [...word(10), ...word(0)],
  ];
  const recording = [
    [...Buffer.from("RZX!"), 0, 13, ...long(0)],
    block(0x30, long(0), [...Buffer.from("sna\0")], long(state.length), [...state]),
    block(0x80, long(frames.length), [0], long(0), long(0), ...frames),
  ];
  await visit(page, "play");
  await pick(page, "green.rzx", Buffer.from(recording.flat()));
  await expect.poll(() => corner(page)).toEqual([0, 215, 0]);
  await expect(page.locator(".notices")).toContainText("recording");
});
