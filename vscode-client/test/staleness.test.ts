import { renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { commitAll, expect, git, test } from "./support/fixtures";
import { classOf, longMethod } from "./support/java";

test("findings follow branch switches, folder moves and .gitignore", async ({ code, sandbox }) => {
  const inProject = (path: string) => join(sandbox.project, path);
  const file = sandbox.write(sandbox.source("Work"), classOf("Work", "    void brief() {}\n"));
  commitAll(sandbox);
  git(sandbox, "switch", "-c", "feature");
  sandbox.write(file, classOf("Work", longMethod("first")));
  sandbox.write(inProject("extra.v2/deep/Extra.java"), classOf("Extra", longMethod("second", 30)));
  commitAll(sandbox);
  await code.start({ file });
  await expect(code.status).toHaveText("1 smell");
  await code.run("Smellwise: Only What My Branch Changed");
  await expect(code.smells).toHaveText([/second.*new/, /first.*new/]);
  await code.run("Smellwise: Show All Findings");
  await expect(code.smells.filter({ hasText: "importCatalogue" })).toBeVisible();
  const second = code.smells.filter({ hasText: "second" });

  git(sandbox, "switch", "main");
  await expect(code.status).toHaveText("No smells");
  await expect(second).toHaveCount(0);
  git(sandbox, "switch", "feature");
  await expect(code.status).toHaveText("1 smell");
  await expect(second).toBeVisible();

  renameSync(inProject("extra.v2"), inProject("moved"));
  await expect(code.sideBar).toContainText("moved/deep");
  renameSync(inProject("moved"), join(sandbox.root, "trash"));
  await expect(second).toHaveCount(0);
  renameSync(join(sandbox.root, "trash"), inProject("restored"));
  await expect(second).toBeVisible();
  sandbox.write(inProject(".gitignore"), "restored/\n");
  await expect(second).toHaveCount(0);
  await expect(code.notifications).toHaveCount(0);
});

test("what is not checked says so, and a typo in the settings is marked", async ({ code, sandbox, page }) => {
  const text = classOf("Work", longMethod("first"));
  await code.start({ file: sandbox.write(join(sandbox.project, "src/test/java/Work.java"), text) });
  await expect(code.status).toHaveText("Not checked");

  await code.open("Loan");
  await code.type("class Loan { void half( {");
  await code.run("Smellwise: Mark as Smell");
  await expect(code.notifications).toHaveText([/did not check this file, because .*brackets/]);
  await code.run("Notifications: Clear All Notifications");

  await code.open("Library");
  await code.run("Smellwise: Check Workspace");
  await expect(code.smells.first()).toBeVisible();
  const settings = sandbox.write(join(sandbox.project, "smellwise.toml"), '\nsensitivty = "high"\n');
  await expect(code.notifications).toHaveText([/smellwise\.toml, line 2: .{0,20}'sensitivty'/]);
  await expect(code.sideBar).toContainText("Out of date");
  await code.run("View: Focus Problems");
  const problems = page.locator(".markers-panel");
  await expect(problems).toContainText(/sensitivty.*Ln 2/);
  await expect(problems).toContainText("'importCatalogue' is long");

  rmSync(settings);
  await expect(problems).not.toContainText("sensitivty");
  await expect(code.sideBar).not.toContainText("Out of date");
});
