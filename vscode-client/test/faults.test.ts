import { execFileSync } from "node:child_process";
import { chmodSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { install } from "./support/codeServer";
import { expect, test } from "./support/fixtures";
import { classOf, longMethod } from "./support/java";

test("a killed server comes back, a failed answer shows once, and closing ends it", async ({ code, sandbox, page }) => {
  await code.start({ file: sandbox.source("Loan") });
  await expect(code.status).toHaveText("No smells");
  await code.settle();
  await code.type(classOf("Loan", longMethod("secretName"))); // Unsaved, so it waits for the new server.

  process.kill(sandbox.servers()[0]!.pid, "SIGKILL");
  await expect(code.status).toHaveText("1 smell");
  await expect(code.notifications).toHaveCount(0);

  rmSync(sandbox.environment.SMELLWISE_HOME, { recursive: true, force: true });
  sandbox.write(sandbox.environment.SMELLWISE_HOME, "a file where the folder should be");
  await code.goTo(2, 10);
  await code.quickFix("Not a Long Method");
  await expect(code.notifications.filter({ has: page.locator(".codicon-error") })).toHaveText([/not saved/]);

  const logs = join(sandbox.root, "code", "logs");
  const file = readdirSync(logs, { recursive: true, encoding: "utf8" }).find((path) => path.endsWith("Smellwise.log"))!;
  await expect.poll(() => readFileSync(join(logs, file), "utf8")).toContain("SIGKILL");
  expect(readFileSync(join(logs, file), "utf8")).not.toContain("secretName");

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
