import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { pathSetting } from "./settings";

/** The `smellwise` program to run. */
export interface Program {
  command: string;
  /** Why this one, for the log. */
  origin: string;
  /** What the user can do when it does not start. */
  advice: string;
}

const FROM_SOURCE = 'run "pipx install ." in the Smellwise source folder (Python 3.11 or later)';

export function findProgram(extensionPath: string): Program {
  const chosen = pathSetting();
  if (chosen) {
    return {
      command: chosen.replace(/^~(?=[/\\])/, homedir),
      origin: "the setting smellwise.path",
      advice: "Set smellwise.path to the absolute path of the smellwise program, or clear it.",
    };
  }
  const bundled = join(extensionPath, "server", process.platform === "win32" ? "smellwise.exe" : "smellwise");
  if (existsSync(bundled)) {
    return {
      command: bundled,
      origin: "the extension",
      advice: `Install the extension again, or ${FROM_SOURCE} and put that program in smellwise.path.`,
    };
  }
  return {
    command: "smellwise",
    origin: "PATH",
    advice:
      `Install smellwise-${process.platform}-${process.arch}.vsix, which has the server inside, or ${FROM_SOURCE}. ` +
      "If the program is not on PATH, set smellwise.path.",
  };
}
