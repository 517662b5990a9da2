import { workspace } from "vscode";

// In an untrusted workspace VS Code hides the workspace's choice of model, and `path` is never the workspace's to set.

export function serverSettings(): { model: string | null; checkWhileTyping: boolean } {
  const settings = workspace.getConfiguration("smellwise");
  const model = settings.get<string>("modelFolder") || settings.get<string>("model") || null;
  return { model, checkWhileTyping: settings.get("checkWhileTyping", false) };
}

/** Empty for the repository's default branch. */
export function baseBranch(): string {
  return (workspace.getConfiguration("smellwise").get<string>("baseBranch") ?? "").trim();
}

export function pathSetting(): string {
  return (workspace.getConfiguration("smellwise").get<string>("path") ?? "").trim();
}
