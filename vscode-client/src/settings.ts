import { workspace } from "vscode";

// In an untrusted workspace VS Code hides the workspace's own `model`, and `path` is never the workspace's to set.

export function serverSettings(): { model: string | null; checkWhileTyping: boolean } {
  const settings = workspace.getConfiguration("smellwise");
  return { model: settings.get<string>("model") || null, checkWhileTyping: settings.get("checkWhileTyping", false) };
}

export function pathSetting(): string {
  return (workspace.getConfiguration("smellwise").get<string>("path") ?? "").trim();
}
