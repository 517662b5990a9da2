import { join } from "node:path";
import { expect, findings, test } from "./support/fixtures";
import { bean } from "./support/java";

test("the Smells view checks, arranges, answers and suppresses, over two folders", async ({ code, sandbox, page }) => {
  const other = join(sandbox.root, "other folder (2)");
  sandbox.write(join(other, "Order.java"), bean("Order", 8));
  const folders = [{ path: sandbox.project }, { path: other }];
  const workspace = sandbox.write(join(sandbox.root, "both.code-workspace"), JSON.stringify({ folders }));
  await code.start({ file: sandbox.source("Loan"), window: { workspace } });
  await expect(code.status).toHaveText("No smells");

  await code.status.click();
  await page.locator(".welcome-view").getByRole("button", { name: "Check Workspace" }).click();
  const ranked = findings(sandbox, sandbox.project, other);
  await expect(page.getByRole("treeitem", { expanded: true }).first()).toContainText("Library.java");
  await code.run("Smellwise: Group Smells");
  await code.picks.filter({ hasText: "One List" }).click();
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

  await code.run("Smellwise: Filter Smells");
  await code.picks.filter({ hasText: "Long Method" }).click();
  await expect(code.smells).toHaveCount(1);
  await code.fromContextMenu(method, "Refactor");
  await expect(code.picks.first()).toContainText("Extract");
  await page.keyboard.press("Escape");
  await code.fromContextMenu(method, "Suppress");
  await expect(code.smells).toHaveCount(0);
  await code.run("File: Revert File");
  await expect(code.smells).toHaveCount(1);

  const { pid } = sandbox.servers()[0]!;
  process.kill(pid, "SIGSTOP"); // so that the check lasts until it is cancelled
  await code.run("Smellwise: Check Workspace");
  await code.notifications.getByRole("button", { name: "Cancel" }).click();
  await expect(code.sideBar).toContainText("Out of date");
  process.kill(pid, "SIGCONT");
  await expect(code.notifications).toHaveCount(0);

  await page.reload();
  await expect(code.smells).toHaveText([/importCatalogue.*Library\.java/], { timeout: 60_000 });
  await code.run("Smellwise: Open Report");
  await expect(code.webview.getByText("Library.java").first()).toBeVisible({ timeout: 60_000 });
});
