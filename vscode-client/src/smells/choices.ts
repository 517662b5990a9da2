// How the user has set up the Smells view.

import { type QuickPickItem, Uri, window, workspace } from "vscode";
import type { Finding } from "../protocol";
import { withoutIcons } from "../text";
import type { Grouping } from "./items";

export interface Choices {
  /** Whether the user has asked for a check in this workspace. */
  isOn: boolean;
  grouping: Grouping;
  filter: string;
  isBranchOnly: boolean;
}

export const FIRST_CHOICES: Choices = { isOn: false, grouping: "file", filter: "", isBranchOnly: false };

/** Those that have each word of the filter in their smell, level, name or path. */
export function filtered(findings: Finding[], filter: string): Finding[] {
  const words = filter.toLowerCase().match(/\S+/g);
  if (!words) return findings;
  return findings.filter(({ title, level, name, uri }) => {
    const text = `${title} ${level} ${name} ${workspace.asRelativePath(Uri.parse(uri), false)}`.toLowerCase();
    return words.every((word) => text.includes(word));
  });
}

export async function askGrouping(): Promise<Grouping | undefined> {
  const items: (QuickPickItem & { grouping: Grouping })[] = [
    { label: "By File", grouping: "file" },
    { label: "By Smell", grouping: "smell" },
    { label: "One List", grouping: "none" },
  ];
  return (await window.showQuickPick(items, { placeHolder: "Group the findings. The worst always come first." }))
    ?.grouping;
}

/** Offers the smells and levels that there are, and takes any other words too. */
export function askFilter(findings: Finding[]): Promise<string | undefined> {
  const words = [...findings.map(({ title }) => title), ...findings.flatMap(({ level }) => level ?? [])];
  const offered = [...new Set(words)].map((filter) => ({ label: filter, filter }));
  const pick = window.createQuickPick<QuickPickItem & { filter: string }>();
  pick.placeholder = "Choose a smell or a level, or type words from a name or a path";
  pick.items = offered;
  pick.onDidChangeValue((filter) => {
    pick.items = filter.trim() ? [{ label: withoutIcons(filter), filter, alwaysShow: true }, ...offered] : offered;
  });
  pick.show();
  return new Promise<string | undefined>((resolve) => {
    pick.onDidAccept(() => resolve(pick.selectedItems[0]?.filter.trim()));
    pick.onDidHide(() => resolve(undefined));
  }).finally(() => void pick.dispose());
}
