import { join } from "node:path";
import { expect, findings, smellwise, test } from "./support/fixtures";
import { bean } from "./support/java";

test("the Smells view checks, cancels, opens and answers, over two folders", async ({ code, sandbox, page }) => {
  const other = join(sandbox.root, "other folder (2)");
  sandbox.write(join(other, "Order.java"), bean("Order", 8));
  const folders = [{ path: sandbox.project }, { path: other }];
  const workspace = sandbox.write(join(sandbox.root, "both.code-workspace"), JSON.stringify({ folders }));
  await code.start({ file: sandbox.source("Loan"), window: { workspace } });
  await expect(code.status).toHaveText("No smells");

  const { pid } = sandbox.servers()[0]!;
  process.kill(pid, "SIGSTOP"); // so that the check lasts until it is cancelled
  await code.run("Smellwise: Check Workspace");
  await code.notifications.getByRole("button", { name: "Cancel" }).click();
  process.kill(pid, "SIGCONT");
  await expect(code.notifications).toHaveCount(0);

  await page.locator(".welcome-view").getByRole("button", { name: "Check Workspace" }).click();
  const ranked = findings(sandbox, sandbox.project, other);
  await expect(code.smells).toHaveText(ranked.map(({ path, line }) => new RegExp(`${path.split("/").at(-1)}:${line}`)));

  const method = code.smells.filter({ hasText: "importCatalogue" }).filter({ hasText: "Long Method" });
  await method.click();
  await expect(code.activeTab).toContainText("Library.java");
  await expect(code.statusBar).toContainText(`Ln ${ranked.find(({ smell }) => smell === "long-method")!.line},`);
  await code.answerInView(method, "Yes, a Smell");
  await expect(method.locator(".codicon-pass")).toBeVisible();

  const order = code.smells.filter({ hasText: "Order.java" });
  await code.answerInView(order, "Not a Smell");
  await expect(order).toHaveCount(0);
  await expect(code.notifications).toHaveCount(0);
});

test("teaching takes one key a question, and says what changed", async ({ code, sandbox, page }) => {
  for (const name of ["ARow", "BRow", "CRow", "DRow"]) sandbox.write(sandbox.source(name), bean(name));
  await code.start({ file: sandbox.source("Loan") });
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
  await press("u", 2);
  await expect(question).toHaveText(second);
  await press("n", 3);
  await page.keyboard.press("Escape");
  await expect(question).toHaveText("2 answers saved");
  await expect(lesson).toContainText(/finding/);
  await expect(page.locator(".tab.dirty")).toHaveCount(0);

  await page.keyboard.press("m");
  await expect(lesson).toContainText("Question 1 of");
  await page.keyboard.press("Escape");
  await lesson.getByRole("button", { name: "Close" }).click();
  await expect(page.locator("iframe.webview:visible")).toHaveCount(0);
  await code.run("Smellwise: Show My Taste");
  await expect(code.webview.getByRole("listitem")).toHaveCount(2);
  await expect(code.webview.getByRole("listitem").filter({ hasText: /^Yes/ })).toHaveCount(1);
});

test("the taste view follows the answers, keeps names as text, and removes one", async ({ code, sandbox }) => {
  const name = "<b>[a](b) $(bug)";
  const file = sandbox.write(sandbox.source(name), bean("Odd"));
  await code.start({ file: sandbox.source("Member") });
  await code.run("Smellwise: Show My Taste");
  await expect(code.webview.getByRole("img")).toHaveCount(4);

  smellwise(sandbox, "dismiss", "--smell=data-class", `${file}:1`);
  const card = code.webview.getByRole("region", { name: "Data Class" });
  await expect(card.getByRole("listitem")).toContainText(`${name}.java`);
  await expect(card.locator(".yours")).toBeVisible();

  await card.getByRole("button", { name: "Remove" }).click();
  await expect(card.getByRole("listitem")).toHaveCount(0);
  expect(findings(sandbox).map(({ symbol }) => symbol)).toContain("Odd");
});
