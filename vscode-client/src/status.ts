import { Disposable, languages, StatusBarAlignment, ThemeColor, type Uri, window, workspace } from "vscode";
import { JAVA_DOCUMENTS, type Server } from "./server";
import { count } from "./text";

/** The status bar item: the server's state, or else the findings in the active Java file. */
export function showStatus(server: Server): Disposable {
  const item = window.createStatusBarItem("status", StatusBarAlignment.Right, 90);
  item.name = "Smellwise";
  // A file is here once it has been checked.
  const problems = new Map<string, string | null>();

  function describe(uri: Uri): [text: string, tooltip: string] {
    const problem = problems.get(uri.toString());
    if (problem === undefined) return ["$(loading~spin) Smellwise", "Smellwise is checking this file."];
    if (problem) return ["$(warning) Smellwise", `This file was not checked: ${problem}.`];
    const found = languages.getDiagnostics(uri).filter((each) => each.source === "smellwise").length;
    if (!found) return ["$(check) No smells", "Smellwise reports nothing in this file. Click for the Smells view."];
    return [`$(search) ${count(found, "smell")}`, "Smellwise's findings in this file. Click for the Smells view."];
  }

  function update(): void {
    const document = window.activeTextEditor?.document;
    const failed = server.state === "failed";
    if (failed) [item.text, item.tooltip] = ["$(error) Smellwise", "Smellwise is not running. Click to try again."];
    else if (document && languages.match(JAVA_DOCUMENTS, document)) [item.text, item.tooltip] = describe(document.uri);
    else return item.hide();
    item.command = failed ? "smellwise.restart" : "smellwise.smells.focus";
    item.backgroundColor = failed ? new ThemeColor("statusBarItem.errorBackground") : undefined;
    item.show();
  }

  return Disposable.from(
    item,
    window.onDidChangeActiveTextEditor(update),
    languages.onDidChangeDiagnostics(update),
    workspace.onDidOpenTextDocument(update), // also when a document's language changes
    workspace.onDidCloseTextDocument(({ uri }) => problems.delete(uri.toString())),
    server.fileStatus.event(({ uri, problem }) => {
      problems.set(uri, problem);
      update();
    }),
    server.stateChanged.event(() => {
      if (server.state !== "running") problems.clear();
      update();
    }),
  );
}
