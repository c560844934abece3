// What the tests of the site share. A test runs at desktop size; with @phone in its title at phone size too, and
// with @touch only there.

import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";

export { expect };

/** Any test fails if a page logs an error, throws, or asks another site for anything. */
export const test = base.extend({
  context: async ({ context, baseURL }, use) => {
    const faults: string[] = [];
    context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    context.on("weberror", (error) => faults.push(error.error().message));
    context.on("request", (request) => {
      if (![String(baseURL), "blob:", "data:", "file:"].some((start) => request.url().startsWith(start))) {
        faults.push(`fetched ${request.url()}`);
      }
    });
    await use(context);
    expect(faults).toEqual([]);
  },
});

export function projectPath(path: string): string {
  return resolve(import.meta.dirname, "../..", path);
}

export function projectFile(path: string): Buffer {
  return readFileSync(projectPath(path));
}

/** Runs the command line's program in a folder. */
export function zxtower(cwd: string, ...words: string[]): { status: number | null; text: string } {
  const program = process.env.ZXTOWER ?? projectPath("target/debug/zxtower");
  const env = { ...process.env, HOME: cwd, XDG_CONFIG_HOME: cwd, XDG_DATA_HOME: cwd, ZXTOWER_ROMS: "" };
  const { status, stdout, stderr, error } = spawnSync(program, words, { cwd, env, encoding: "utf8" });
  expect(error).toBeUndefined();
  return { status, text: stdout + stderr };
}

export const screen = (page: Page): Locator => page.locator(".screen-text");
export const problems = (page: Page): Locator => page.locator(".notices [role=alert]");
export const editor = (page: Page, name = "Program"): Locator =>
  page.getByRole("textbox", { name, exact: true });

export function press(page: Page, name: string): Promise<void> {
  return page.getByRole("button", { name, exact: true }).last().click();
}

export async function visit(page: Page, view: "play" | "write" | "learn"): Promise<void> {
  await page.goto(`./#${view}`);
  await expect(screen(page)).toContainText({ play: "HOW MANY", write: /./, learn: "MOVES" }[view], {
    ignoreCase: true,
  });
}

/** Replaces the text of an editor. */
export async function write(page: Page, text: string, name = "Program"): Promise<void> {
  await editor(page, name).click();
  await page.keyboard.press("Control+a");
  await page.keyboard.insertText(text);
}

export async function runProgram(page: Page, text: string): Promise<void> {
  await write(page, text);
  await page.keyboard.press("Control+Enter");
}

export async function runTests(page: Page, script: string): Promise<void> {
  await press(page, "Tests");
  await write(page, script, "Tests");
  await press(page, "Run tests");
}

export function pick(page: Page, name: string, content: Buffer | string): Promise<void> {
  return pickAll(page, { [name]: content });
}

/** `input` is the page's first field for files, unless it is given. */
export function pickAll(page: Page, files: Record<string, Buffer | string>, input?: Locator): Promise<void> {
  const mimeType = "application/octet-stream";
  const all = Object.entries(files).map(([name, content]) => ({
    name,
    mimeType,
    buffer: Buffer.from(content),
  }));
  return (input ?? page.locator("input[type=file]").first()).setInputFiles(all);
}

/** Opens a card that is folded. */
export function unfold(page: Page, title: string): Promise<void> {
  return page.locator("summary", { hasText: title }).click();
}

/** The red, green and blue of the picture's top left corner. */
export function corner(page: Page): Promise<number[]> {
  const read = (canvas: HTMLCanvasElement) => [
    ...(canvas.getContext("2d")?.getImageData(4, 4, 1, 1).data ?? []),
  ];
  return page
    .locator("canvas")
    .evaluate(read)
    .then((pixel) => pixel.slice(0, 3));
}

/** Presses a button, and returns the path of what it has downloaded. */
export async function download(page: Page, button: string): Promise<string> {
  const [started] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  const path = test.info().outputPath(started.suggestedFilename());
  await started.saveAs(path);
  return path;
}
