import { type Disposable, Uri, ViewColumn, type WebviewPanel, window } from "vscode";
import { execute } from "./answers";
import { showError } from "./errors";
import { loadPage } from "./page";
import type { TasteMessage, TasteState } from "./pages/messages";
import { UNDO } from "./protocol";
import { reveal } from "./reveal";
import type { Server } from "./server";
import { messageOf } from "./text";

const PANEL = "smellwise.taste";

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
    const listener = this.server.outdated.event(() => panel.visible && this.update());
    panel.onDidDispose(() => {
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
        return reveal(message.answer, { viewColumn: ViewColumn.Beside });
    }
  }

  private async update(): Promise<void> {
    const state: TasteState = await this.server
      .request("smellwise/taste")
      .catch((error) => ({ problem: messageOf(error) }));
    await this.panel?.webview.postMessage(state);
  }
}
