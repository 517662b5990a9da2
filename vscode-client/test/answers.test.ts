import { existsSync, readdirSync } from "node:fs";
import { expect, findings, smellwise, test } from "./support/fixtures";
import { bean, classOf, longMethod } from "./support/java";

test("dismissals from the lightbulb change a similar file, and outlive the window", async ({ code, sandbox, page }) => {
  const names = ["ARow", "BRow", "CRow", "DRow", "ERow"];
  for (const name of [...names, "OtherRow"]) sandbox.write(sandbox.source(name), bean(name));
  await code.start({ file: sandbox.source("OtherRow"), settings: { "workbench.editor.enablePreview": false } });
  await expect(code.status).toHaveText("1 smell");

  const [server] = sandbox.servers();
  const path = server!.environment.find((each) => each.startsWith("PATH="))!.slice(5);
  const programs = path.split(":").flatMap((folder) => (existsSync(folder) ? readdirSync(folder) : []));
  expect(programs.filter((name) => /^(python|java)/.test(name))).toEqual([]);

  const dismissed = [];
  for (const name of names) {
    await code.open(name);
    await code.goTo(1, 15);
    await code.quickFix("Not a Data Class");
    await expect(code.statusBar).toContainText(name);
    await expect(code.status).toHaveText("No smells");
    dismissed.unshift(new RegExp(name));
    // How many answers it takes is the personal model's business.
    if (findings(sandbox).every(({ symbol }) => symbol !== "OtherRow")) break;
  }
  await code.open("OtherRow");
  await expect(code.status).toHaveText("No smells");
  await expect(code.notifications).toHaveCount(0);

  await page.reload();
  await expect(code.status).toHaveText("No smells", { timeout: 60_000 });
  await code.run("Smellwise: Show My Taste");
  await expect(code.webview.getByRole("listitem")).toHaveText(dismissed);
  await expect.poll(() => sandbox.servers().map(({ pid }) => pid)).not.toContain(server!.pid);
});

test("an answer counts when diagnostics are published again under the open menu", async ({ code, sandbox }) => {
  const file = sandbox.write(sandbox.source("Work"), classOf("Work", longMethod("first"), "    void brief() {}\n"));
  await code.start({ file });
  await expect(code.status).toHaveText("1 smell");
  await code.goTo(2, 10);
  await code.openLightbulb("Not a Long Method");

  smellwise(sandbox, "accept", "--smell=data-class", `${file}:1`);
  await expect(code.status).toHaveText("2 smells");
  await code.page.waitForTimeout(1500); // Nothing shows when VS Code drops the menu's actions for new ones.
  await code.choose("Not a Long Method");
  await expect(code.status).toHaveText("1 smell");
  expect(findings(sandbox).filter(({ symbol }) => symbol.startsWith("Work"))).toMatchObject([{ smell: "data-class" }]);
  await expect(code.notifications).toHaveCount(0);
});

test("list, hover, mark, suppress and fix, with nothing saved", async ({ code, sandbox, page }) => {
  const file = sandbox.write(sandbox.source("Work"), classOf("Work", "    void brief() {}\n", longMethod("first", 14)));
  await code.start({ file });
  await expect(code.status).toHaveText("1 smell");
  await code.status.click();
  await expect(code.picks).toHaveText([/'first' is long/]);
  await page.keyboard.press("Enter");
  await expect(code.statusBar).toContainText("Ln 3, Col 9");
  await code.goTo(3, 13);
  await code.run("Show or Focus Hover");
  const hover = page.locator(".monaco-hover:visible");
  await expect(hover).toContainText(/Long Method: info.*first is long.*Extract lines \d+/s);
  await expect(hover).not.toContainText("`");

  await code.goTo(2, 12);
  await code.run("Smellwise: Mark as Smell");
  await code.picks.filter({ hasText: "Long Method: brief" }).click();
  await expect(code.status).toHaveText("2 smells");
  await code.run("Smellwise: Undo Last Answer");
  await expect(code.status).toHaveText("1 smell");

  await code.goTo(3, 10);
  await code.quickFix("Suppress");
  await expect(code.activeTab).toHaveClass(/dirty/);
  await expect(code.status).toHaveText("No smells");
  await page.keyboard.press("Control+z");
  await expect(code.status).toHaveText("1 smell");

  await code.goTo(3, 10);
  await code.quickFix("Extract");
  await page.locator(".quick-input-widget", { hasText: "Name the new method" }).locator("input").fill("addParts");
  await page.keyboard.press("Enter");
  await expect(code.editor).toContainText("addParts(");
  await expect(code.status).toHaveText("No smells");
  await page.keyboard.press("Control+z");
  await expect(code.activeTab).not.toHaveClass(/dirty/);
  await expect(code.status).toHaveText("1 smell");
  await expect(code.notifications).toHaveCount(0);
});
