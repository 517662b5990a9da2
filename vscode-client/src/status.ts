import { Disposable, languages, StatusBarAlignment, ThemeColor, type Uri, window, workspace } from "vscode";
import { diagnosticsOf, SHOW_FILE } from "./fileFindings";
import type { FileStatus } from "./protocol";
import { JAVA_DOCUMENTS, type Server } from "./server";
import { count, withoutBackticks } from "./text";

export function whyNotChecked({ problem, exempt }: FileStatus): string | undefined {
  const reason = problem ?? exempt;
  return reason
    ? `Smellwise did not check this file, because ${withoutBackticks(reason).replace(/\.$/, "")}.`
    : undefined;
}

/** The status bar item: the server's state, or else the findings in the active Java file. */
export function showStatus(server: Server): Disposable {
  const item = window.createStatusBarItem("status", StatusBarAlignment.Right, 90);
  item.name = "Smellwise";
  // A file is here once it has been checked.
  const statuses = new Map<string, FileStatus>();

  function describe(uri: Uri): [text: string, tooltip: string] {
    const status = statuses.get(uri.toString());
    if (!status) return ["$(loading~spin) Smellwise", "Smellwise is checking this file."];
    if (status.problem) return ["$(warning) Not checked", whyNotChecked(status)!];
    const found = diagnosticsOf(uri).length;
    if (!found && status.exempt) return ["$(circle-slash) Not checked", whyNotChecked(status)!];
    if (!found) return ["$(check) No smells", "Smellwise reports nothing in this file. Click for the Smells view."];
    return [`$(search) ${count(found, "smell")}`, "Smellwise's findings in this file. Click to list them."];
  }

  function update(): void {
    const document = window.activeTextEditor?.document;
    const failed = server.state === "failed";
    if (failed) [item.text, item.tooltip] = ["$(error) Smellwise", "Smellwise is not running. Click to try again."];
    else if (document && languages.match(JAVA_DOCUMENTS, document)) [item.text, item.tooltip] = describe(document.uri);
    else return item.hide();
    item.command = failed ? "smellwise.restart" : SHOW_FILE;
    item.backgroundColor = failed ? new ThemeColor("statusBarItem.errorBackground") : undefined;
    item.show();
  }

  return Disposable.from(
    item,
    window.onDidChangeActiveTextEditor(update),
    languages.onDidChangeDiagnostics(update),
    workspace.onDidOpenTextDocument(update), // also when a document's language changes
    workspace.onDidCloseTextDocument(({ uri }) => statuses.delete(uri.toString())),
    server.fileStatus.event((status) => {
      statuses.set(status.uri, status);
      update();
    }),
    server.stateChanged.event(() => {
      if (server.state !== "running") statuses.clear();
      update();
    }),
  );
}
