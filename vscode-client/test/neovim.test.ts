import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, findings, test } from "./support/fixtures";
import { REPOSITORY, variable } from "./support/sandbox";

test("Neovim shows and dismisses a finding, with the configuration in the docs", async ({ sandbox }) => {
  const manual = readFileSync(join(REPOSITORY, "docs", "editors.md"), "utf8");
  const configuration = sandbox.write(join(sandbox.root, "init.lua"), /```lua\n(.*?)```/s.exec(manual)![1]!);
  const isReported = () => findings(sandbox).some(({ symbol }) => symbol.endsWith("Member"));
  expect(isReported()).toBe(true);

  execFileSync(
    join(variable("NVIM_HOME"), "bin", "nvim"),
    ["--headless", "-u", configuration, "-l", join(__dirname, "neovim.lua"), sandbox.source("Member")],
    { env: { PATH: process.env.PATH, ...sandbox.environment }, timeout: 100_000 },
  );
  expect(isReported()).toBe(false);
  await expect.poll(() => sandbox.servers()).toEqual([]);
});
