import { renameSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, findings, smellwise, test } from "./support/fixtures";
import { bean, classOf, longMethod } from "./support/java";

test("teaching takes one key a question, and says what changed", async ({ code, sandbox, page }) => {
  for (const name of ["ARow", "BRow", "CRow", "DRow"]) sandbox.write(sandbox.source(name), bean(name));
  await code.start({ file: sandbox.source("Loan") });
  await code.run("Smellwise: Check Workspace");
  await code.run("Smellwise: Teach Smellwise");
  const lesson = code.webview.locator("main");
  const question = lesson.getByRole("alert");
  await expect(lesson.getByText("arrow keys")).toBeVisible(); // It has the focus.

  async function press(key: string, number: number): Promise<string> {
    const asked = await question.innerText();
    await expect(code.activeTab).toContainText(/\w+\.java/.exec(await lesson.innerText())![0]);
    await page.keyboard.press(key);
    await expect(question).not.toHaveText(asked);
    await expect(lesson).toContainText(`Question ${number} of`);
    return asked;
  }
  await press("s", 1);
  await press("y", 2);
  const second = await press("n", 3);
  const work = sandbox.write(sandbox.source("Aside"), classOf("Aside", longMethod("huge", 90)));
  await expect(code.smells.filter({ hasText: "huge" })).toBeVisible(); // The view keeps up during a lesson.
  smellwise(sandbox, "accept", "--smell=long-method", `${work}:2`);
  await press("u", 2);
  await expect(lesson.getByRole("status")).toContainText("Took back");
  await expect(question).toHaveText(second);
  await press("n", 3);
  await page.keyboard.press("Escape");
  await expect(question).toHaveText("2 answers saved");
  await expect(lesson).toContainText(/finding/);
  await page.keyboard.press("u");
  await expect(question).toHaveText(second);
  await press("n", 3);
  await page.keyboard.press("Escape");
  await expect(question).toHaveText("2 answers saved");
  await expect(page.locator(".tab.dirty")).toHaveCount(0);

  await page.keyboard.press("m");
  await expect(lesson).toContainText("Question 1 of");
  await page.keyboard.press("Escape");
  await lesson.getByRole("button", { name: "Close" }).click();
  await expect(page.locator("iframe.webview:visible")).toHaveCount(0);
  await code.run("Smellwise: Show My Taste");
  await expect(code.webview.getByRole("listitem")).toHaveCount(3);
  await expect(code.webview.getByRole("listitem").filter({ hasText: /^Yes/ })).toHaveCount(2);
});

test("My Taste follows answers and their code, and a removal can be undone", async ({ code, sandbox }) => {
  const name = "<b>[a](b) $(bug)";
  const file = sandbox.write(sandbox.source(name), bean("Odd"));
  await code.start({ file: sandbox.source("Member") });
  await code.run("Smellwise: Show My Taste");
  await expect(code.webview.getByRole("img")).toHaveCount(4);

  const places = [`${file}:1`, ...["Member", "Book"].map((each) => `${sandbox.source(each)}:3`)];
  for (const place of places) smellwise(sandbox, "dismiss", "--smell=data-class", place);
  const card = code.webview.getByRole("region", { name: "Data Class" });
  await expect(card.getByRole("listitem")).toContainText(["Book", "Member", `${name}.java`]);
  await expect(card.locator(".yours")).toBeVisible();

  const remove = card.getByRole("button", { name: "Remove" });
  await remove.first().dblclick({ delay: 150 });
  await expect(card.getByRole("button", { name: "Bring back" })).toHaveCount(1);
  await expect(remove).toHaveCount(2);
  await code.run("Smellwise: Undo Last Answer");
  await expect(remove).toHaveCount(3);
  // A saved file makes the page update, and that must not swallow a click that is under way.
  setTimeout(() => sandbox.write(sandbox.source("Fresh"), "class Fresh {}"), 300);
  await remove.last().click({ delay: 2000 });
  await card.getByRole("button", { name: "Bring back" }).click();
  await expect(remove).toHaveCount(3);
  expect(findings(sandbox).map(({ symbol }) => symbol)).not.toContain("Odd");

  const moved = join(dirname(file), "moved");
  renameSync(sandbox.write(file, `${"\n".repeat(30)}${bean("Odd")}`), sandbox.write(join(moved, `${name}.java`), ""));
  await card.getByRole("button", { name: "Odd", exact: true }).click();
  await expect(code.statusBar).toContainText("Ln 31,");
});
