import { type CancellationToken, commands, EventEmitter, type LogOutputChannel, window } from "vscode";
import { DidChangeConfigurationNotification, type LanguageClient, type Middleware } from "vscode-languageclient/node";
import { findProgram } from "./program";
import type { FileStatus, Progress, Requests } from "./protocol";
import { Session } from "./session";
import { serverSettings } from "./settings";
import { withoutLinks } from "./text";

// Other schemes hold code that is not the user's to change, such as a library's or an old revision's.
export const JAVA_DOCUMENTS = ["file", "untitled"].map((scheme) => ({ scheme, language: "java" }));
const MOST_CRASHES = 5;
const CRASH_MINUTES = 3;

/** Thrown for a request when the server has been given up on. */
export class ServerDown extends Error {}

/** Keeps a server running, and is the way to it for the rest of the extension. */
export class Server {
  state: "starting" | "running" | "failed" = "starting";
  readonly stateChanged = new EventEmitter<void>();
  /** The answers, the settings or the process have changed, so what was fetched before may be wrong. */
  readonly outdated = new EventEmitter<void>();
  readonly progress = new EventEmitter<Progress>();
  readonly fileStatus = new EventEmitter<FileStatus>();
  private session?: Session;
  private failure = "";
  private crashes: number[] = [];

  constructor(
    private readonly extensionPath: string,
    private readonly log: LogOutputChannel,
    private readonly middleware: Middleware,
  ) {}

  restart(): void {
    this.crashes = [];
    void this.run();
  }

  async stop(): Promise<void> {
    const session = this.session;
    this.session = undefined;
    await session?.stop();
  }

  /** Waits out a start or a restart. */
  async client(): Promise<LanguageClient> {
    while (this.state !== "running" || !this.session?.client.isRunning()) {
      if (this.state === "failed") throw new ServerDown(this.failure);
      await new Promise<void>((resolve) => {
        const listener = this.stateChanged.event(() => {
          listener.dispose();
          resolve();
        });
      });
    }
    return this.session.client;
  }

  async request<M extends keyof Requests>(
    method: M,
    params: Requests[M]["params"],
    token?: CancellationToken,
  ): Promise<Requests[M]["result"]> {
    const client = await this.client();
    return token ? client.sendRequest(method, params, token) : client.sendRequest(method, params);
  }

  async sendSettings(): Promise<void> {
    const client = await this.client();
    const settings = { smellwise: serverSettings() };
    await client.sendNotification(DidChangeConfigurationNotification.type, { settings });
    this.outdated.fire();
  }

  async showFailure(): Promise<void> {
    const choice = await window.showErrorMessage(withoutLinks(this.failure), "Try Again", "Settings", "Show Log");
    if (choice === "Try Again") this.restart();
    if (choice === "Settings") await commands.executeCommand("workbench.action.openSettings", "smellwise.path");
    if (choice === "Show Log") this.log.show();
  }

  /** One process, from its start to what follows its end. */
  private async run(): Promise<void> {
    void this.stop();
    const program = findProgram(this.extensionPath);
    this.log.info(`Starting ${program.command}, from ${program.origin}.`);
    const session = (this.session = this.newSession(program.command));
    this.setState("starting");

    const started = await session.start();
    if (started && session === this.session) {
      this.log.info(`Server ${session.client.initializeResult?.serverInfo?.version} is running.`);
      this.setState("running");
      this.outdated.fire();
    }
    const cause = (await session.ended).replace(/\.$/, "");
    if (session !== this.session) return; // It was stopped on purpose.

    if (!started) return this.fail(`Smellwise cannot start: ${cause}. ${program.advice}`);
    this.log.warn(`The server stopped: ${cause}.`);
    this.crashes = [...this.crashes.filter((time) => Date.now() - time < CRASH_MINUTES * 60_000), Date.now()];
    if (this.crashes.length < MOST_CRASHES) void this.run();
    else this.fail(`Smellwise stopped ${MOST_CRASHES} times in ${CRASH_MINUTES} minutes: ${cause}.`);
  }

  private newSession(command: string): Session {
    const session = new Session(command, {
      documentSelector: JAVA_DOCUMENTS,
      diagnosticCollectionName: "smellwise",
      initializationOptions: serverSettings,
      outputChannel: this.log,
      middleware: this.middleware,
    });
    session.client.onNotification("smellwise/answersChanged", () => this.outdated.fire());
    session.client.onNotification("smellwise/progress", (progress: Progress) => this.progress.fire(progress));
    session.client.onNotification("smellwise/status", (status: FileStatus) => this.fileStatus.fire(status));
    return session;
  }

  private fail(message: string): void {
    void this.stop();
    this.failure = message;
    this.log.error(message);
    this.setState("failed");
    void this.showFailure();
  }

  private setState(state: Server["state"]): void {
    this.state = state;
    this.stateChanged.fire();
  }
}
