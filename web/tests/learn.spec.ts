import { writeFileSync } from "node:fs";
import {
  download,
  editor,
  expect,
  pick,
  press,
  projectFile,
  screen,
  test,
  visit,
  write,
  zxtower,
} from "./site";

test.beforeEach(({ page }) => visit(page, "learn"));

test("a right solver is watched, passes, and is handed in @phone", async ({ page }, info) => {
  await expect(editor(page, "Your solver")).toContainText("5000");
  await pick(page, "solver.bas", projectFile("programs/tower/solver.bas"));
  await press(page, "Watch it solve");
  await press(page, "Turbo");
  await expect(screen(page)).toContainText(/MOVES +7/i);
  await press(page, "Turbo");
  await press(page, "Mark my solver");
  await expect(page.getByRole("progressbar")).toBeVisible();
  await expect(page.locator(".verdict")).toContainText("PASS", { timeout: 90_000 });
  await page.getByLabel("Your name").fill("../pupil 7");
  const file = await download(page, "Download my solver");
  expect(file).toMatch(/\/___pupil 7\.bas$/);
  expect(zxtower(info.outputDir, "run", "tower", file, "--do", 'type "3\\ns"; wait "SOLVED"').status).toBe(0);
  await write(page, "5000 RETURN\n", "Your solver");
  await expect(page.locator(".verdict")).toBeHidden();
});

const WRONG = {
  "moves too little": "5000 IF p(1)<>3 THEN LET f=p(1): LET t=3: GO SUB 4000\n5010 RETURN\n",
  "never ends": "5000 GO TO 5000\n",
  "replaces the referee": "4000 RETURN\n5000 RETURN\n",
};
for (const [fault, solver] of Object.entries(WRONG)) {
  test(`a solver that ${fault} fails as it does on the command line`, async ({ page }, info) => {
    await write(page, solver, "Your solver");
    await press(page, "Mark my solver");
    await expect(page.locator(".verdict")).toContainText("FAIL: ");
    writeFileSync(info.outputPath("my-solver.bas"), solver);
    const { status, text } = zxtower(info.outputDir, "mark", "tower", "my-solver.bas");
    expect(status).toBe(1);
    expect(text).toContain((await page.locator(".verdict").innerText()).slice("FAIL: ".length));
  });
}

test("a failure shows the position @phone", async ({ page }) => {
  await write(page, WRONG["moves too little"], "Your solver");
  await press(page, "Mark my solver");
  await expect(page.getByRole("img", { name: "Peg 1: disc 1, 2. Peg 2: empty. Peg 3: empty" })).toBeVisible();
});
