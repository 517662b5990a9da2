import {
  type CancellationToken,
  CancellationTokenSource,
  commands,
  Disposable,
  EventEmitter,
  type Memento,
  type TreeDataProvider,
  type TreeItem,
  window,
} from "vscode";
import { withFileProgress } from "../progress";
import type { Report } from "../protocol";
import type { Server } from "../server";
import { baseBranch } from "../settings";
import { messageOf, withoutBackticks, withoutLinks } from "../text";
import { watchWorkspace } from "../watcher";
import { askFilter, askGrouping, type Choices, filtered, FIRST_CHOICES } from "./choices";
import { findingRows, Group, skippedRows } from "./items";
import { summary } from "./summary";

const VIEW = "smellwise.smells";
const SETTLE_MS = 250;

/** The workspace's findings. After the first check it keeps up while in sight, or says that it is out of date. */
export class SmellsView implements TreeDataProvider<TreeItem>, Disposable {
  private readonly changed = new EventEmitter<void>();
  readonly onDidChangeTreeData = this.changed.event;
  private readonly view = window.createTreeView(VIEW, { treeDataProvider: this, showCollapseAll: true });
  private readonly listeners: Disposable;
  private choices: Choices;
  private report?: Report;
  private rows: TreeItem[] = [];
  private summary = "";
  /** Whether something has changed since the last check began. */
  private isStale = true;
  /** Why the last check gave no report. */
  private failure?: string;
  private running?: CancellationTokenSource;
  private timer?: NodeJS.Timeout;

  constructor(
    private readonly server: Server,
    private readonly memory: Memento,
  ) {
    this.choices = { ...FIRST_CHOICES, ...memory.get<Choices>(VIEW) };
    this.listeners = Disposable.from(
      watchWorkspace(server, () => {
        this.isStale = true;
        this.keepUp();
      }),
      this.view.onDidChangeVisibility(() => this.keepUp()),
    );
    this.choose({});
    this.keepUp();
  }

  async check(choices: Partial<Choices> = {}): Promise<void> {
    this.choose({ ...choices, isOn: true });
    await commands.executeCommand(`${VIEW}.focus`);
    await this.load(false, (request) => withFileProgress(this.server, "Checking for smells", request));
  }

  async group(): Promise<void> {
    this.choose({ grouping: (await askGrouping()) ?? this.choices.grouping });
  }

  async filter(): Promise<void> {
    this.choose({ filter: (await askFilter(this.report?.findings ?? [])) ?? this.choices.filter });
  }

  choose(choices: Partial<Choices>): void {
    this.choices = { ...this.choices, ...choices };
    void this.memory.update(VIEW, this.choices);
    const { isOn, filter, isBranchOnly } = this.choices;
    for (const [name, value] of Object.entries({ checked: isOn, filtered: filter !== "", branchOnly: isBranchOnly })) {
      void commands.executeCommand("setContext", `smellwise.${name}`, value);
    }
    this.draw();
  }

  getChildren(parent?: TreeItem): TreeItem[] {
    return parent instanceof Group ? parent.children : this.rows;
  }

  getTreeItem(item: TreeItem): TreeItem {
    return item;
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.listeners.dispose();
    this.view.dispose();
  }

  /** A running check is left to finish, or a build that keeps writing files would let none do so. */
  private keepUp(): void {
    this.sayState();
    if (!this.choices.isOn || !this.isStale || !this.view.visible || this.running) return;
    this.timer ??= setTimeout(() => {
      void this.load(true, (request) => window.withProgress({ location: { viewId: VIEW } }, () => request()));
    }, SETTLE_MS);
  }

  private async load(
    again: boolean,
    withProgress: (request: (cancelled?: CancellationToken) => Promise<Report>) => Thenable<Report | undefined>,
  ): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.running?.cancel();
    const running = (this.running = new CancellationTokenSource());
    this.sayState();
    let report, failure;
    try {
      report = await withProgress(async (cancelled) => {
        cancelled?.onCancellationRequested(() => running.cancel());
        await this.server.client().finally(() => (this.isStale = false));
        const since = this.choices.isBranchOnly ? baseBranch() : undefined;
        return this.server.request("smellwise/checkWorkspace", { unsaved: true, again, since }, running.token);
      });
    } catch (error) {
      failure = messageOf(error);
    }
    if (running !== this.running) return;
    this.running = undefined;
    if (running.token.isCancellationRequested) [failure, this.isStale] = ["The check was cancelled.", false];
    this.failure = failure;
    if (report && JSON.stringify(report) !== JSON.stringify(this.report)) {
      this.report = report;
      this.draw();
    }
    this.keepUp();
  }

  private draw(): void {
    if (this.report) {
      const shown = filtered(this.report.findings, this.choices.filter);
      this.rows = [...findingRows(shown, this.choices.grouping), ...skippedRows(this.report.skipped)];
      this.summary = summary(this.report, this.choices.filter, shown.length);
      this.changed.fire();
    }
    this.sayState();
  }

  /** "Updating" goes in the title, since a message of changing height would move the rows under the mouse. */
  private sayState(): void {
    if (!this.choices.isOn) return;
    const problem = this.failure && `${this.report ? "Out of date." : "Not checked."} ${this.failure}`;
    this.view.message = withoutLinks(withoutBackticks(problem || this.summary || "Checking…"));
    this.view.title = this.isStale || this.running ? "Smells (updating…)" : "Smells";
  }
}
