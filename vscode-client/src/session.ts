import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { homedir } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import {
  CloseAction,
  ErrorAction,
  type InitializeParams,
  LanguageClient,
  type LanguageClientOptions,
} from "vscode-languageclient/node";
import { messageOf } from "./text";

const START_SECONDS = 60;

class Client extends LanguageClient {
  /** A plan must come as a command, so that the user can name the new method before the edit is worked out. */
  protected override fillInitializeParams(params: InitializeParams): void {
    super.fillInitializeParams(params);
    delete params.capabilities.textDocument?.codeAction?.resolveSupport;
  }

  /** The library would show up to three pop-ups for one fault, so its errors go to the log alone. */
  override error(message: string, data?: unknown): void {
    super.error(message, data, false);
  }
}

/** One server process and the client that talks to it. */
export class Session {
  readonly client: LanguageClient;
  /** Resolves with the cause once the process is gone, or could not be started. */
  readonly ended: Promise<string>;
  private end!: (cause: string) => void;
  private process?: ChildProcess;

  constructor(command: string, options: LanguageClientOptions) {
    this.ended = new Promise((resolve) => (this.end = resolve));
    this.client = new Client("smellwise", "Smellwise", () => this.spawn(command), {
      ...options,
      initializationFailedHandler: () => false,
      errorHandler: {
        error: () => ({ action: ErrorAction.Continue, handled: true }),
        closed: () => ({ action: CloseAction.DoNotRestart, message: "The connection is closed.", handled: true }),
      },
    });
  }

  /** Whether the server came up. If not, `ended` says why. */
  async start(): Promise<boolean> {
    const timer = setTimeout(() => this.end(`it gave no answer in ${START_SECONDS} seconds`), START_SECONDS * 1000);
    const started = this.client.start().then(
      () => true,
      async (error) => {
        await sleep(1000); // The exit, if it comes, says more than a closed connection does.
        this.end(messageOf(error));
        return false;
      },
    );
    return Promise.race([started, this.ended.then(() => false)]).finally(() => clearTimeout(timer));
  }

  async stop(): Promise<void> {
    try {
      await this.client.dispose();
      await Promise.race([this.ended, sleep(1000)]);
    } catch {
      // It was still starting, or it hangs.
    }
    this.process?.kill("SIGKILL");
  }

  private async spawn(command: string): Promise<ChildProcess> {
    try {
      // Not in the workspace, where a relative command or model name would find the project's files.
      const child = (this.process = spawn(command, ["serve"], { cwd: homedir(), windowsHide: true }));
      let output = "";
      child.stderr.on("data", (data) => (output = `${output}${data}`.slice(-300)));
      child.on("exit", (code, signal) => {
        const lastLine = () => output.trim().split("\n").at(-1);
        // Its last words may still be in the pipe.
        setTimeout(() => this.end(lastLine() || `it ended with ${signal ?? `status ${code}`}`), 100);
      });
      await once(child, "spawn");
      return child;
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      this.end(`${command} ${code === "ENOENT" ? "was not found" : `cannot be run (${code})`}`);
      throw error;
    }
  }
}
