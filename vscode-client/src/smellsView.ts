import {
  CancellationTokenSource,
  commands,
  Disposable,
  EventEmitter,
  type TreeDataProvider,
  type TreeItem,
  window,
  workspace,
} from "vscode";
import { withFileProgress } from "./progress";
import type { Report } from "./protocol";
import type { Server } from "./server";
import { FindingItem, SkippedGroup } from "./smellItems";
import { count, messageOf, withoutLinks } from "./text";

const VIEW = "smellwise.smells";
const SETTLE_MS = 250;

/** The workspace's findings, worst first. After the first check it keeps itself up to date while in sight. */
export class SmellsView implements TreeDataProvider<TreeItem>, Disposable {
  private readonly changed = new EventEmitter<void>();
  readonly onDidChangeTreeData = this.changed.event;
  private readonly view = window.createTreeView(VIEW, { treeDataProvider: this });
  private readonly listeners: Disposable;
  private items?: TreeItem[];
  private isStale = false;
  private isPaused = false;
  private timer?: NodeJS.Timeout;
  private refreshing?: CancellationTokenSource;

  constructor(private readonly server: Server) {
    const files = workspace.createFileSystemWatcher("**/{*.java,smellwise.toml}");
    const outdate = () => {
      this.isStale = true;
      this.schedule();
    };
    this.listeners = Disposable.from(
      files,
      files.onDidChange(outdate),
      files.onDidCreate(outdate),
      files.onDidDelete(outdate),
      // The watcher sees neither a file outside the workspace nor the files of a folder that goes.
      workspace.onDidSaveTextDocument(({ languageId }) => languageId === "java" && outdate()),
      workspace.onDidDeleteFiles(outdate),
      workspace.onDidRenameFiles(outdate),
      workspace.onDidChangeWorkspaceFolders(outdate),
      server.outdated.event(outdate),
      this.view.onDidChangeVisibility(() => this.schedule()),
    );
  }

  async check(): Promise<void> {
    await commands.executeCommand(`${VIEW}.focus`);
    this.refreshing?.cancel();
    const report = await withFileProgress(this.server, "Checking for smells", async (token) => {
      await this.server.client();
      this.isStale = false;
      return this.server.request("smellwise/checkWorkspace", token);
    });
    if (report) this.show(report);
    this.schedule();
  }

  /** A lesson's questions would have to wait behind each refresh. */
  pause(isPaused: boolean): void {
    this.isPaused = isPaused;
    this.schedule();
  }

  getChildren(parent?: TreeItem): TreeItem[] | undefined {
    return parent instanceof SkippedGroup ? parent.children : this.items;
  }

  getTreeItem(item: TreeItem): TreeItem {
    return item;
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.listeners.dispose();
    this.view.dispose();
  }

  private schedule(): void {
    clearTimeout(this.timer);
    if (this.items && this.isStale && this.view.visible && !this.isPaused) {
      this.timer = setTimeout(() => void this.refresh(), SETTLE_MS);
    }
  }

  private async refresh(): Promise<void> {
    this.refreshing?.cancel();
    const { token } = (this.refreshing = new CancellationTokenSource());
    this.isStale = false;
    try {
      const report = await window.withProgress({ location: { viewId: VIEW } }, () =>
        this.server.request("smellwise/checkWorkspace", token),
      );
      if (!token.isCancellationRequested) this.show(report);
    } catch (error) {
      if (!token.isCancellationRequested) this.view.message = withoutLinks(`Out of date. ${messageOf(error)}`);
    }
  }

  private show({ files, findings, skipped }: Report): void {
    this.items = findings.map((finding) => new FindingItem(finding));
    if (skipped.length) this.items.push(new SkippedGroup(skipped));
    this.view.message = files
      ? `${findings.length ? count(findings.length, "finding") : "No findings"} in ${count(files, "file")}.`
      : "No Java files to check. Tests and generated code are left out.";
    void commands.executeCommand("setContext", "smellwise.checked", true);
    this.changed.fire();
  }
}
