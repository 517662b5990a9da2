import { chmodSync, existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "./support/fixtures";
import { bean, classOf, longMethod } from "./support/java";

test("a single file, an untitled buffer, and checking while typing", async ({ code, sandbox, page }) => {
  await code.start({
    file: sandbox.source("Loan"),
    window: { ew: "true" },
    settings: { "files.defaultLanguage": "java" },
  });
  await expect(code.status).toHaveText("No smells");
  await code.type(bean("Loan"));
  await page.waitForTimeout(1000); // longer than the pause that would start a check
  await expect(code.status).toHaveText("No smells");

  const [server] = sandbox.servers();
  code.configure({ "smellwise.checkWhileTyping": true }, "Machine");
  await expect(async () => {
    await page.keyboard.type(" ");
    await expect(code.status).toHaveText("1 smell", { timeout: 1000 });
  }).toPass({ timeout: 30_000 });
  expect(sandbox.servers()).toEqual([server]);

  await code.run("File: New Untitled Text File");
  await expect(code.status).toHaveText("No smells");
  await code.type(classOf("Draft", longMethod("first")));
  await expect(code.status).toHaveText("1 smell");
  await code.goTo(2, 10);
  await code.quickFix("Not a Long Method");
  await expect(code.status).toHaveText("No smells");
});

test("an untrusted workspace chooses neither the server nor the model", async ({ code, sandbox }) => {
  const mark = join(sandbox.root, "ran");
  const program = sandbox.write(join(sandbox.project, "smellwise"), `#!/bin/sh\n: > ${mark}\n`);
  chmodSync(program, 0o755);
  const settings = { "smellwise.path": program, "smellwise.model": join(sandbox.project, "model") };
  sandbox.write(join(sandbox.project, ".vscode", "settings.json"), JSON.stringify(settings));

  await code.start({ file: sandbox.source("Member"), isTrusted: false });
  await expect(code.statusBar).toContainText("Restricted Mode");
  await expect(code.status).toHaveText("1 smell");
  await expect(code.notifications).toHaveCount(0);

  // Once it is trusted, the server is asked for the model, and says that there is none.
  await code.run("Workspaces: Manage Workspace Trust");
  await code.page
    .getByRole("button", { name: /^Trust\b/ })
    .first()
    .click();
  await expect(code.notifications).toContainText(settings["smellwise.model"]);
  expect(existsSync(mark)).toBe(false);
});
