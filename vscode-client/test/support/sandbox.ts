import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

export const REPOSITORY = join(__dirname, "..", "..", "..");
export const SOURCES = "src/main/java/library";

export function variable(name: string): string {
  const value = process.env[name];
  if (!value) throw new Error(`${name} is not set. Run the tests with scripts/test_editors.sh.`);
  return value;
}

export interface Process {
  pid: number;
  command: string;
  environment: string[];
}

/** One test's own home folder and copy of the example project. */
export class Sandbox {
  readonly root = realpathSync(mkdtempSync(join(tmpdir(), "smellwise-test-")));
  readonly project = join(this.root, "library");
  readonly environment = { HOME: this.root, SMELLWISE_HOME: join(this.root, "smellwise"), LANG: "C.UTF-8" };

  constructor() {
    cpSync(join(REPOSITORY, "examples", "library"), this.project, { recursive: true });
  }

  source(name: string): string {
    return join(this.project, SOURCES, `${name}.java`);
  }

  write(path: string, text: string): string {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
    return path;
  }

  /** What this test started, directly or not: each has its home in the environment. */
  processes(command = /./): Process[] {
    return readdirSync("/proc")
      .filter((name) => /^\d+$/.test(name))
      .map((pid) => ({
        pid: Number(pid),
        command: fields(pid, "cmdline").join(" "),
        environment: fields(pid, "environ"),
      }))
      .filter((each) => each.environment.includes(`SMELLWISE_HOME=${this.environment.SMELLWISE_HOME}`))
      .filter((each) => command.test(each.command));
  }

  servers(): Process[] {
    return this.processes(/smellwise serve/);
  }

  remove(): void {
    for (const { pid } of this.processes()) {
      try {
        process.kill(pid, "SIGKILL");
      } catch {
        // It has just ended.
      }
    }
    rmSync(this.root, { recursive: true, maxRetries: 5 });
  }
}

function fields(pid: string, file: string): string[] {
  try {
    return readFileSync(`/proc/${pid}/${file}`, "utf8").split("\0");
  } catch {
    return [];
  }
}
