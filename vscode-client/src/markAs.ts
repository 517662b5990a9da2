import { languages, window } from "vscode";
import { actionsAt, pickAndRun } from "./actions";
import { say } from "./answers";
import { ACCEPT } from "./protocol";
import { JAVA_DOCUMENTS, type Server } from "./server";
import { whyNotChecked } from "./status";
import { withoutLinks } from "./text";

/** Offers the smells that the class and the method around the cursor can be marked with. */
export async function markAs(server: Server): Promise<void> {
  const editor = window.activeTextEditor;
  if (!editor || !languages.match(JAVA_DOCUMENTS, editor.document)) return say("Open a Java file first.");
  const actions = await actionsAt(server, editor.document, editor.selection);
  const marks = actions.filter((action) => action.command?.command === ACCEPT);
  if (marks.length) return pickAndRun(server, marks, "Which smell did Smellwise miss?");

  const why = whyNotChecked(await server.request("smellwise/checkFile", { uri: editor.document.uri.toString() }));
  if (why) void window.showWarningMessage(withoutLinks(why));
  else say("There is no class or method to mark at the cursor.");
}
