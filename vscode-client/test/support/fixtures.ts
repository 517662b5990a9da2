import { execFileSync } from "node:child_process";
import { test as base } from "@playwright/test";
import { install } from "./codeServer";
import { Sandbox } from "./sandbox";
import { Workbench } from "./workbench";

export { expect } from "@playwright/test";

export const test = base.extend<{ sandbox: Sandbox; code: Workbench }, { extensions: string }>({
  extensions: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const shared = new Sandbox();
      await use(install(process.env.SMELLWISE_PROGRAM ? "unfrozen" : `linux-${process.arch}`, shared.root));
      shared.remove();
    },
    { scope: "worker" },
  ],
  // eslint-disable-next-line no-empty-pattern
  sandbox: async ({}, use) => {
    const sandbox = new Sandbox();
    await use(sandbox);
    sandbox.remove();
  },
  code: ({ page, sandbox, extensions }, use) => use(new Workbench(page, sandbox, extensions)),
});

/** Runs the command line on the sandbox's project and answers. */
export function smellwise(sandbox: Sandbox, ...args: string[]): string {
  const env = { ...process.env, ...sandbox.environment };
  return execFileSync("smellwise", args, { cwd: sandbox.project, env, encoding: "utf8" });
}

export function git(sandbox: Sandbox, ...args: string[]): void {
  const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"];
  execFileSync("git", [...identity, ...args], { cwd: sandbox.project, env: { PATH: process.env.PATH }, stdio: "pipe" });
}

export function commitAll(sandbox: Sandbox): void {
  git(sandbox, "init", "-b", "main");
  git(sandbox, "add", "-A");
  git(sandbox, "commit", "-m", "Work");
}

export function findings(
  sandbox: Sandbox,
  ...paths: string[]
): { path: string; smell: string; symbol: string; line: number }[] {
  const report = smellwise(sandbox, "check", "--format=json", "--fail-on=never", ...paths);
  return (JSON.parse(report) as { findings: [] }).findings;
}
