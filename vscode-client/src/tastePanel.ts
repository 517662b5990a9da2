import { type Disposable, env, Uri, ViewColumn, type WebviewPanel, window } from "vscode";
import { execute, say } from "./answers";
import { showError } from "./errors";
import { loadPage } from "./page";
import type { TasteMessage, TasteState } from "./pages/messages";
import { type Answer, RESTORE, UNDO } from "./protocol";
import { reveal } from "./reveal";
import type { Server } from "./server";
import { messageOf, withoutBackticks } from "./text";
import { watchWorkspace } from "./watcher";

const PANEL = "smellwise.taste";
const SETTLE_MS = 100;

/** The editor tab that shows what the answers have taught. */
export class TastePanel implements Disposable {
  private readonly serializer = window.registerWebviewPanelSerializer(PANEL, {
    deserializeWebviewPanel: (panel) => Promise.resolve(this.attach(panel)),
  });
  private panel?: WebviewPanel;

  constructor(
    private readonly server: Server,
    private readonly extensionUri: Uri,
  ) {}

  show(): void {
    if (this.panel) this.panel.reveal();
    else this.attach(window.createWebviewPanel(PANEL, "My Taste", ViewColumn.Active));
  }

  dispose(): void {
    this.serializer.dispose();
  }

  private attach(panel: WebviewPanel): void {
    this.panel = panel;
    // A hidden page is unloaded, and says "ready" again when it comes back.
    let timer: NodeJS.Timeout | undefined;
    const listener = watchWorkspace(this.server, () => {
      clearTimeout(timer);
      timer = setTimeout(() => void (panel.visible && this.update()), SETTLE_MS);
    });
    panel.onDidDispose(() => {
      clearTimeout(timer);
      listener.dispose();
      if (this.panel === panel) this.panel = undefined;
    });
    panel.iconPath = Uri.joinPath(this.extensionUri, "media", "icon.png");
    panel.webview.onDidReceiveMessage((message: TasteMessage) =>
      this.receive(message).catch((error) => showError(this.server, error)),
    );
    loadPage(panel.webview, this.extensionUri, "taste");
  }

  private async receive(message: TasteMessage): Promise<unknown> {
    switch (message.type) {
      case "ready":
        return this.update();
      case "remove":
        return execute(this.server, UNDO, [message.id]);
      case "open":
        return this.open(message.smell, message.answer);
      case "restore":
        return execute(this.server, RESTORE, [message.id]);
      case "copy":
        await env.clipboard.writeText(message.text);
        return say("Copied. Paste it into smellwise.toml.");
    }
  }

  /** The code may have been edited or moved since the page was drawn, so this asks where it is now. */
  private async open(smell: string, { time, symbol }: Answer): Promise<unknown> {
    const taste = await this.update();
    const answers = "smells" in taste ? taste.smells.find((each) => each.smell === smell)?.answers : undefined;
    const answer = answers?.find((each) => each.time === time && each.symbol === symbol);
    return answer?.found ? reveal(answer, { viewColumn: ViewColumn.Beside }) : say("That code is no longer there.");
  }

  private async update(): Promise<TasteState> {
    const state: TasteState = await this.server
      .request("smellwise/taste", {})
      .catch((error) => ({ problem: withoutBackticks(messageOf(error)) }));
    await this.panel?.webview.postMessage(state);
    return state;
  }
}
