import { execFileSync, spawn } from "node:child_process";
import { mkdtempSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { REPOSITORY, type Sandbox, variable } from "./sandbox";

const OPTIONS = `--bind-addr 127.0.0.1:0 --auth none --disable-telemetry --disable-update-check --disable-proxy
  --disable-getting-started-override --ignore-last-opened --reconnection-grace-time 1`.split(/\s+/);

function folderWithGit(folder: string): string {
  const programs = mkdtempSync(join(folder, "bin-"));
  symlinkSync(execFileSync("which", ["git"], { encoding: "utf8" }).trim(), join(programs, "git"));
  return programs;
}

function launch(folder: string, extensions: string) {
  const home = variable("CODE_SERVER_HOME");
  return {
    node: join(home, "bin", "node"),
    args: [
      join(home, "share/code-server/out/node/entry.js"),
      "--user-data-dir",
      join(folder, "code"),
      "--extensions-dir",
      extensions,
    ],
    // No Python is on this PATH, and VSCODE_CLI keeps VS Code from asking a login shell for a longer one.
    env: {
      PATH: `${join(home, "bin")}:${folderWithGit(folder)}`,
      HOME: folder,
      EXTENSIONS_GALLERY: "{}",
      VSCODE_CLI: "1",
    },
  };
}

/** Installs a VSIX from dist/, and returns the extensions folder. */
export function install(target: string, folder: string): string {
  const extensions = join(folder, "extensions");
  const { node, args, env } = launch(folder, extensions);
  execFileSync(node, [...args, "--install-extension", join(REPOSITORY, "dist", `smellwise-${target}.vsix`)], { env });
  return extensions;
}

/** Starts code-server, and returns its host and port. The sandbox ends it. */
export async function serve(sandbox: Sandbox, extensions: string, isTrusted: boolean): Promise<string> {
  const { node, args, env } = launch(sandbox.root, extensions);
  const child = spawn(node, [...args, ...OPTIONS, ...(isTrusted ? ["--disable-workspace-trust"] : [])], {
    env: { ...env, ...sandbox.environment },
    stdio: ["ignore", "pipe", "ignore"],
  });
  for await (const line of createInterface(child.stdout)) {
    const address = /listening on http:\/\/([\d.:]+)/.exec(line)?.[1];
    if (address) {
      child.stdout.resume();
      return address;
    }
  }
  throw new Error("code-server ended before it listened.");
}
