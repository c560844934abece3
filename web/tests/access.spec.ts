import { AxeBuilder } from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import {
  expect,
  pick,
  pickAll,
  press,
  projectFile,
  runTests,
  screen,
  test,
  unfold,
  visit,
  write,
} from "./site";

/** Brings each view to a state that shows most of its parts. */
const VIEWS = {
  async play(page: Page) {
    await pickAll(page, {
      "tower.tap": projectFile("programs/tower/tower.tap"),
      "tower.pok": "NInfinite lives\nZ 8 60000 201 53\nNLives to start with\nZ 8 60001 256 3\nY",
    });
    await expect(screen(page)).toContainText(/discs/i);
    for (const title of ["BASIC program", "Picture", "Gamepad", "Extra hardware"]) {
      await unfold(page, title);
    }
    await press(page, "Save state");
    await pick(page, "bad.bas", "10 PRIMT\n");
    await expect(page.getByRole("button", { name: /^Resume/ })).toBeVisible();
  },
  async write(page: Page) {
    await runTests(page, 'wait input\ncase "good"\nexpect tries = 0\ncase "bad"\nexpect tries = 1\n');
    await expect(page.locator(".verdict")).toHaveText("1 passed, 1 failed");
    await press(page, "Program");
    await page.getByText("Block graphics").click();
  },
  async learn(page: Page) {
    await write(page, "5000 RETURN\n", "Your solver");
    await press(page, "Mark my solver");
    await expect(page.locator(".position")).toBeVisible();
  },
};

for (const view of ["play", "write", "learn"] as const) {
  test(`${view} fits the window and has no serious axe findings, in light and dark @phone`, async ({
    page,
  }) => {
    await visit(page, view);
    await VIEWS[view](page);
    await press(page, "Pause");
    for (const colorScheme of ["light", "dark"] as const) {
      await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
      await page.screenshot({ path: test.info().outputPath(`${view}-${colorScheme}.png`), fullPage: true });
      const { violations } = await new AxeBuilder({ page }).analyze();
      const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
      expect(
        serious.flatMap(({ nodes }) => nodes.map((node) => `${node.html} ${node.failureSummary ?? ""}`)),
      ).toEqual([]);
    }
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(page.viewportSize()?.width);
  });
}

test("the keyboard alone leaves the machine and the editor, and reaches every part", async ({ page }) => {
  const tabTo = async (name: string) => {
    for (let presses = 0; presses < 60; presses++) {
      await page.keyboard.press("Tab");
      if (await page.evaluate((text) => document.activeElement?.textContent === text, name)) {
        return page.keyboard.press("Enter");
      }
    }
    throw new Error(`Tab does not reach ${name}`);
  };
  await visit(page, "play");
  await tabTo("Tower");
  await page.keyboard.type("3\n");
  await expect(screen(page)).toContainText(/MOVES +0/i);
  await tabTo("Write");
  await expect(screen(page)).toContainText("Your guess");
  await expect(page.locator("[aria-live]", { hasText: "My number is from 1 to 100" })).toBeAttached();
  await tabTo("Run tests");
  await expect(page.locator(".verdict")).toHaveText("4 passed, 0 failed");
  await tabTo("Learn");
  await expect(screen(page)).toContainText(/MOVES/i);
  await tabTo("Mark my solver");
  await expect(page.locator(".verdict")).toContainText("FAIL");
});
