// The rows of the Smells view.

import { posix } from "node:path";
import { ThemeColor, ThemeIcon, TreeItem, TreeItemCollapsibleState, Uri, workspace } from "vscode";
import type { Finding, Skipped } from "../protocol";
import { count, withoutBackticks } from "../text";

export const OPEN_FINDING = "smellwise.openFinding";
export type Grouping = "file" | "smell" | "none";
const MOST_UNFOLDED = 50;

export class FindingItem extends TreeItem {
  constructor(
    readonly finding: Finding,
    grouping: Grouping,
  ) {
    super(finding.name);
    const uri = Uri.parse(finding.uri);
    const line = finding.line + 1;
    const color = new ThemeColor(`problems${finding.level === "warning" ? "Warning" : "Info"}Icon.foreground`);
    const place = grouping === "file" ? `line ${line}` : `${posix.basename(uri.path)}:${line}`;
    this.description = [finding.change, grouping !== "smell" && finding.title, place].filter(Boolean).join(" · ");
    this.tooltip = `${withoutBackticks(finding.message)}\n${workspace.asRelativePath(uri)}:${line}`;
    this.iconPath = new ThemeIcon(finding.confirmed ? "pass" : (finding.level ?? "info"), color);
    this.contextValue = `finding ${finding.smell} ${finding.confirmed ? "confirmed" : "unconfirmed"}`;
    // With an id, a click that crosses a refresh cannot answer on the finding that took this one's place.
    this.id = [finding.uri, finding.smell, finding.symbol, finding.line].join(" ");
    this.command = { title: "Open", command: OPEN_FINDING, arguments: [finding] };
  }
}

export class Group extends TreeItem {
  constructor(
    label: string,
    readonly children: TreeItem[],
    isUnfolded: boolean,
  ) {
    super(label, isUnfolded ? TreeItemCollapsibleState.Expanded : TreeItemCollapsibleState.Collapsed);
  }
}

/** The findings come worst first, so each group stands where its worst finding would. */
export function findingRows(findings: Finding[], grouping: Grouping): TreeItem[] {
  const items = findings.map((finding) => new FindingItem(finding, grouping));
  if (grouping === "none") return items;
  const groups = new Map<string, FindingItem[]>();
  for (const item of items) {
    const key = grouping === "file" ? item.finding.uri : item.finding.title;
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  const isUnfolded = items.length <= MOST_UNFOLDED;
  return [...groups].map(([key, members]) =>
    grouping === "file" ? fileGroup(Uri.parse(key), members) : smellGroup(key, members, isUnfolded),
  );
}

export function skippedRows(skipped: Skipped[]): TreeItem[] {
  if (!skipped.length) return [];
  const files = skipped.map(({ uri, reason }) => ({
    resourceUri: Uri.parse(uri),
    description: withoutBackticks(reason),
    tooltip: `${workspace.asRelativePath(Uri.parse(uri))}: ${withoutBackticks(reason)}`,
    command: { title: "Open", command: "vscode.open", arguments: [Uri.parse(uri)] },
  }));
  const group = new Group(`${count(files.length, "file")} not checked`, files, false);
  return [Object.assign(group, { id: "skipped", iconPath: new ThemeIcon("circle-slash") })];
}

function fileGroup(uri: Uri, members: TreeItem[]): Group {
  const path = workspace.asRelativePath(uri);
  const folder = posix.dirname(path).replace(/^\.$|src\/main\/java\/?/, "");
  const group = new Group(posix.basename(uri.path), members, true);
  return Object.assign(group, {
    id: uri.toString(),
    iconPath: new ThemeIcon("file-code"),
    description: folder,
    tooltip: path,
  });
}

function smellGroup(title: string, members: TreeItem[], isUnfolded: boolean): Group {
  return Object.assign(new Group(title, members, isUnfolded), {
    id: title,
    description: members.length.toLocaleString("en"),
  });
}
