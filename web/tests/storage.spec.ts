import type { Page } from "@playwright/test";
import { editor, expect, pick, press, projectFile, runProgram, screen, test, visit, write } from "./site";

const MINE = '10 PRINT "MINE"';
const LINK = projectFile("tests/stored/link-1.txt").toString().trim();

async function expectKept(page: Page, name: string, text: string) {
  await page.goto("./#write");
  await page.reload();
  const value = await page.locator('optgroup[label="Yours"] option', { hasText: name }).getAttribute("value");
  await page.getByRole("combobox", { name: "Program" }).selectOption(value);
  await expect(editor(page)).toContainText(text);
}

test("work outlasts a reload, an example, a file and someone's link @phone", async ({ page }) => {
  await visit(page, "write");
  await page.getByRole("textbox", { name: "Name" }).fill("Homework");
  await write(page, MINE);
  await page.reload();
  await expect(editor(page)).toHaveText(MINE);
  await page.getByRole("combobox", { name: "Program" }).selectOption("example A tune");
  await write(page, "10 REM changed example");
  await pick(page, "file.bas", '10 PRINT "FILE"\n');
  await expect(screen(page)).toContainText("FILE");
  await page.goto(`./${LINK}`);
  await expect(screen(page)).toContainText("FROM A LINK");
  await write(page, "10 REM changed link");
  await expectKept(page, "Homework", MINE);
  await expectKept(page, "A tune", "changed example");
  await expectKept(page, "Linked", "changed link");
});

test("two tabs follow each other, and a clash keeps both versions", async ({ page, context }) => {
  await visit(page, "write");
  await write(page, MINE);
  const second = await context.newPage();
  await visit(second, "write");
  await write(second, "10 REM second");
  await expect(editor(page)).toHaveText("10 REM second");
  // A tab that the browser has put to sleep hears of no change.
  const asleep = await context.newPage();
  await asleep.addInitScript(() => addEventListener("storage", (event) => event.stopImmediatePropagation()));
  await visit(asleep, "write");
  await write(second, "10 REM later");
  await expect(editor(page)).toHaveText("10 REM later");
  await write(asleep, "10 REM woken");
  await expect(editor(page)).toHaveText("10 REM woken");
  await expectKept(page, "(other tab)", "10 REM later");
});

test("a deleted program comes back with Undo", async ({ page }) => {
  await visit(page, "write");
  await write(page, MINE);
  await press(page, "Delete");
  await expect(editor(page)).not.toContainText(MINE);
  await press(page, "Undo");
  await expectKept(page, "Guess", MINE);
});

test("a student's solver outlasts a reload and a fresh start", async ({ page }) => {
  await visit(page, "learn");
  await write(page, "5000 REM my idea", "Your solver");
  await page.reload();
  await expect(editor(page, "Your solver")).toHaveText("5000 REM my idea");
  await press(page, "Start again");
  await expectKept(page, "Earlier Tower solver", "my idea");
});

test("a program that is typed on the machine is kept", async ({ page }) => {
  await visit(page, "play");
  await press(page, "BASIC");
  await page.keyboard.type(`${MINE}\n`);
  await expect(page.getByText("What you type is kept")).toBeVisible();
  await expectKept(page, "Typed on the", MINE);
});

test("what a program saves is there for it after a reload", async ({ page }) => {
  await visit(page, "write");
  await runProgram(page, '10 DIM s(1): LET s(1)=77: SAVE "score" DATA s(): PRINT "SAVED"');
  await expect(screen(page)).toContainText("any key");
  await page.keyboard.press("a");
  await expect(screen(page)).toContainText("SAVED");
  await page.getByRole("link", { name: "Play" }).click();
  await expect(page.getByRole("button", { name: /^Download score/ })).toBeVisible();
  await page.goto("./#write");
  await page.reload();
  await runProgram(page, '10 LOAD "score" DATA s(): PRINT "BEST ";s(1)');
  await expect(screen(page)).toContainText("BEST 77");
});

test("the page says so if the browser will not store work, and keeps it meanwhile", async ({ page }) => {
  await page.addInitScript(() => {
    for (const name of ["localStorage", "indexedDB"]) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException("denied", "SecurityError");
        },
      });
    }
  });
  const banner = page.getByText("This browser will not store your work");
  await visit(page, "play");
  await press(page, "Save state");
  await expect(banner).toBeVisible();
  await page.getByRole("button", { name: /^Delete/ }).click();
  await expect(banner).toBeHidden();
  await visit(page, "write");
  await write(page, MINE);
  await expect(banner).toBeVisible();
  await press(page, "New");
  await page.getByRole("combobox", { name: "Program" }).selectOption({ label: "Guess the number" });
  await expect(editor(page)).toHaveText(MINE);
});

test("the site works offline after one visit", async ({ page, context }) => {
  await visit(page, "play");
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await context.route("**", (route) => route.abort());
  await context.setOffline(true);
  await page.reload();
  await expect(screen(page)).toContainText("HOW MANY");
  await page.getByRole("link", { name: "Write" }).click();
  await press(page, "Run tests");
  await expect(page.locator(".verdict")).toHaveText("4 passed, 0 failed");
});

test("what version 1 stored opens whole", async ({ page }) => {
  const stored = JSON.parse(projectFile("tests/stored/browser-1.json").toString()) as {
    localStorage: Record<string, string>;
    items: object[];
  };
  await page.route("**/blank", (route) =>
    route.fulfill({ contentType: "text/html", body: '<link rel="icon" href="icon.svg">' }),
  );
  await page.goto("./blank");
  await page.evaluate(
    async ({ localStorage: drafts, items, bytes }) => {
      Object.entries(drafts).forEach(([key, value]) => localStorage.setItem(key, value));
      const request = indexedDB.open("zxtower", 1);
      request.onupgradeneeded = () => {
        const store = request.result.createObjectStore("items", { keyPath: "id" });
        items.forEach((item) => store.put({ ...item, bytes: new Uint8Array(bytes) }));
      };
      await new Promise((done) => (request.onsuccess = done));
      request.result.close();
    },
    { ...stored, bytes: [...projectFile("tests/stored/ts2068-1.szx")] },
  );
  await visit(page, "play");
  await page.getByRole("button", { name: /^Resume/ }).click();
  await expect(page.locator(".status")).toHaveText("TS2068");
  await page.goto("./#learn");
  await expect(editor(page, "Your solver")).toHaveText("5000 RETURN");
  for (const [address, text] of Object.entries({ "#write": "FROM STORAGE", [LINK]: "FROM A LINK" })) {
    await page.goto(`./${address}`);
    await expect(screen(page)).toContainText(text);
    await expect(page.locator(".status")).toHaveText("ZX81");
    await press(page, "Run tests");
    await expect(page.locator(".verdict")).toHaveText("1 passed, 0 failed");
  }
});
