import { execFileSync } from "node:child_process";
import { chmodSync, rmSync } from "node:fs";
import { join } from "node:path";
import { install } from "./support/codeServer";
import { expect, test } from "./support/fixtures";
import { classOf, longMethod } from "./support/java";

test("a killed server comes back, a failed answer shows once, and closing ends it", async ({ code, sandbox, page }) => {
  await code.start({ file: sandbox.source("Loan") });
  await expect(code.status).toHaveText("No smells");
  await code.type(classOf("Loan", longMethod("secretName"))); // Unsaved, so it waits for the new server.

  process.kill(sandbox.servers()[0]!.pid, "SIGKILL");
  await expect(code.status).toHaveText("1 smell");
  await expect(code.notifications).toHaveCount(0);

  rmSync(sandbox.environment.SMELLWISE_HOME, { recursive: true, force: true });
  sandbox.write(sandbox.environment.SMELLWISE_HOME, "a file where the folder should be");
  await code.goTo(2, 10);
  await code.quickFix("Not a Long Method");
  await expect(code.notifications.filter({ has: page.locator(".codicon-error") })).toHaveText([/not saved/]);

  await expect.poll(() => code.log()).toContain("SIGKILL");
  expect(code.log()).not.toContain("secretName");

  await page.goto("about:blank");
  await expect.poll(() => sandbox.servers()).toEqual([]);
});

test("the universal VSIX says what to install, and follows the path setting", async ({ code, sandbox }) => {
  await code.start({ file: sandbox.source("Member"), extensions: install("universal", sandbox.root) });
  await expect(code.notifications).toHaveText([/was not found.*Install smellwise-linux-\w+\.vsix/]);
  await expect(code.status.locator(".codicon-error")).toBeVisible();
  await code.run("Notifications: Clear All Notifications");

  const broken = sandbox.write(
    join(sandbox.root, "broken"),
    "#!/bin/sh\necho 'no [libc](https://x) here' >&2\nexit 1\n",
  );
  chmodSync(broken, 0o755);
  code.configure({ "smellwise.path": broken }, "Machine");
  await expect(code.notifications).toHaveText([/cannot start: no \[libc\]/]);

  const installed = execFileSync("which", ["smellwise"], { encoding: "utf8" }).trim();
  code.configure({ "smellwise.path": installed }, "Machine");
  await expect(code.status).toHaveText("1 smell");
});

test("a server that keeps dying is given up on, until the user tries again", async ({ code, sandbox }) => {
  await code.start();
  await code.run("Smellwise: Check Workspace"); // With no Java file open, this is what starts the extension.
  await code.smells.filter({ hasText: "Member" }).click();
  for (let deaths = 1; deaths <= 5; deaths++) {
    await expect(code.status).toHaveText("1 smell");
    await expect(code.notifications).toHaveCount(0);
    process.kill(sandbox.servers()[0]!.pid, "SIGKILL");
    if (deaths < 5) await expect.poll(() => code.log().match(/is running/g)).toHaveLength(deaths + 1);
  }
  await expect(code.notifications).toHaveText([/stopped 5 times/]);
  await code.status.click();
  await expect(code.status).toHaveText("1 smell");
});
