import type { Page } from "@playwright/test";
import { corner, expect, pick, press, projectFile, screen, test, unfold, visit } from "./site";

test.beforeEach(async ({ page }) => {
  await page.addInitScript(() => {
    const buttons = Array.from({ length: 16 }, (_, index) => ({
      get pressed() {
        return document.body.dataset.button === String(index);
      },
    }));
    Object.assign(navigator, { getGamepads: () => [null, { axes: [0, 0], buttons }] });
  });
});

/** Presses and releases each, by its index in the standard mapping. */
async function pressButtons(page: Page, ...indices: number[]): Promise<void> {
  for (const held of indices.flatMap((index) => [String(index), ""])) {
    await page.evaluate(async (button) => {
      document.body.dataset.button = button;
      await new Promise(requestAnimationFrame);
      await new Promise(requestAnimationFrame);
    }, held);
  }
}

const shape = (page: Page) =>
  page.locator("canvas").evaluate((canvas: HTMLCanvasElement) => (canvas.width / canvas.height).toFixed(2));

test("a gamepad plays Tower", async ({ page }) => {
  await visit(page, "play");
  await press(page, "Tower");
  await page.keyboard.type("3\n");
  await expect(screen(page)).toContainText(/MOVES +0/i);
  await pressButtons(page, 12, 15, 13);
  await expect(screen(page)).toContainText(/MOVES +1/i);
});

test("a gamepad's button is bound to a key, and stays so after a reload", async ({ page }) => {
  await visit(page, "play");
  await unfold(page, "Gamepad");
  await page.getByRole("combobox", { name: "Top button" }).selectOption("q");
  await page.reload();
  await pick(page, "keys.bas", '10 PRINT "READY": INPUT LINE a$: PRINT "GOT ";a$;"."');
  await expect(screen(page)).toContainText("READY");
  await pressButtons(page, 3, 5, 8);
  await expect(screen(page)).toContainText("GOT q0.");
});

test("the border is cut evenly, and the television look darkens the gaps between lines", async ({ page }) => {
  await visit(page, "play");
  await pick(page, "border.bas", "10 BORDER 2: PAPER 1: CLS: PAUSE 0");
  await expect.poll(() => corner(page)).toEqual([215, 0, 0]);
  await unfold(page, "Picture");
  await page.getByRole("combobox", { name: "Border" }).selectOption("thin");
  expect([await shape(page), await corner(page)]).toEqual(["1.29", [215, 0, 0]]);
  await page.getByRole("combobox", { name: "Border" }).selectOption("none");
  const blues = () =>
    page.locator("canvas").evaluate((canvas: HTMLCanvasElement) => {
      const column = canvas.getContext("2d")?.getImageData(0, 0, 1, canvas.height * 0.9).data ?? [];
      return [...new Set([...column].filter((_, at) => at % 4 === 2))].length;
    });
  expect([await shape(page), await corner(page), await blues()]).toEqual(["1.33", [0, 0, 215], 1]);
  await page.getByRole("checkbox", { name: "Television look" }).check();
  expect(await blues()).toBeGreaterThan(1);
  await page.screenshot({ path: test.info().outputPath("television.png") });
});

test("the settings that version 1 stored hold", async ({ page }) => {
  const stored = projectFile("tests/stored/browser-settings-1.json").toString();
  await page.addInitScript((text) => localStorage.setItem("zxtower.settings", text), stored);
  await visit(page, "play");
  await pressButtons(page, 0);
  await expect(screen(page)).toContainText("COMPUTER TO SOLVE");
  expect(await shape(page)).toBe("1.33");
  await page.screenshot({ path: test.info().outputPath("television.png") });
});
