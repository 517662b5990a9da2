import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, findings, test } from "./support/fixtures";
import { classOf, longMethod } from "./support/java";
import { REPOSITORY, variable } from "./support/sandbox";

test("Neovim extracts, dismisses and moves, with the configuration in the docs", async ({ sandbox }) => {
  const manual = readFileSync(join(REPOSITORY, "docs", "editors.md"), "utf8");
  const configuration = sandbox.write(join(sandbox.root, "init.lua"), /```lua\n(.*?)```/s.exec(manual)![1]!);
  const file = sandbox.write(sandbox.source("Work"), classOf("Work", longMethod("first", 14)));
  const isReported = () => findings(sandbox).some(({ symbol }) => symbol.startsWith("Work"));
  expect(isReported()).toBe(true);

  execFileSync(
    join(variable("NVIM_HOME"), "bin", "nvim"),
    ["--headless", "-u", configuration, "-l", join(__dirname, "neovim.lua"), file, sandbox.source("Envelope")],
    { env: { PATH: process.env.PATH, ...sandbox.environment }, timeout: 100_000 },
  );
  expect(isReported()).toBe(false);
  expect(readFileSync(sandbox.source("Member"), "utf8")).toContain("String town");
  await expect.poll(() => sandbox.servers()).toEqual([]);
});
