// The rows of the Smells view.

import { posix } from "node:path";
import { ThemeColor, ThemeIcon, TreeItem, TreeItemCollapsibleState, Uri, workspace } from "vscode";
import type { Finding, Skipped } from "./protocol";
import { count, withoutBackticks } from "./text";

export const OPEN_FINDING = "smellwise.openFinding";

export class FindingItem extends TreeItem {
  constructor(readonly finding: Finding) {
    super(finding.name);
    const uri = Uri.parse(finding.uri);
    const line = finding.line + 1;
    const color = new ThemeColor(`problems${finding.level === "warning" ? "Warning" : "Info"}Icon.foreground`);
    this.description = `${finding.title} · ${posix.basename(uri.path)}:${line}`;
    this.tooltip = `${withoutBackticks(finding.message)}\n${workspace.asRelativePath(uri)}:${line}`;
    this.iconPath = new ThemeIcon(finding.confirmed ? "pass" : (finding.level ?? "info"), color);
    this.contextValue = finding.confirmed ? "confirmed" : "finding";
    // With an id, a click that crosses a refresh cannot answer on the finding that took this one's place.
    this.id = [finding.uri, finding.smell, finding.symbol, finding.line].join(" ");
    this.command = { title: "Open", command: OPEN_FINDING, arguments: [finding] };
  }
}

export class SkippedGroup extends TreeItem {
  readonly children: TreeItem[];

  constructor(skipped: Skipped[]) {
    super(`${count(skipped.length, "file")} not checked`, TreeItemCollapsibleState.Collapsed);
    this.id = "skipped";
    this.iconPath = new ThemeIcon("circle-slash");
    this.children = skipped.map(({ uri, reason }) => ({
      resourceUri: Uri.parse(uri),
      description: reason,
      tooltip: `${workspace.asRelativePath(Uri.parse(uri))}: ${reason}`,
      command: { title: "Open", command: "vscode.open", arguments: [Uri.parse(uri)] },
    }));
  }
}
