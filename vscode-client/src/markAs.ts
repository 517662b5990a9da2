import { languages, window } from "vscode";
import { type CodeAction, CodeActionRequest, CodeActionTriggerKind } from "vscode-languageclient/node";
import { execute, say } from "./answers";
import { ACCEPT } from "./protocol";
import { JAVA_DOCUMENTS, type Server } from "./server";
import { withoutIcons } from "./text";

/** Offers the smells that the class and the method around the cursor can be marked with. */
export async function markAs(server: Server): Promise<void> {
  const editor = window.activeTextEditor;
  if (!editor || !languages.match(JAVA_DOCUMENTS, editor.document)) return say("Open a Java file first.");
  const client = await server.client();
  const actions = (await client.sendRequest(CodeActionRequest.type, {
    textDocument: client.code2ProtocolConverter.asTextDocumentIdentifier(editor.document),
    range: client.code2ProtocolConverter.asRange(editor.selection),
    context: { diagnostics: [], triggerKind: CodeActionTriggerKind.Invoked },
  })) as CodeAction[] | null;
  const items = (actions ?? [])
    .filter((action) => action.command?.command === ACCEPT)
    .map((action) => ({ label: withoutIcons(action.title), args: action.command?.arguments }));
  if (!items.length) return say("There is no class or method to mark at the cursor.");
  const item = await window.showQuickPick(items, { placeHolder: "Which smell did Smellwise miss?" });
  if (item) await execute(server, ACCEPT, item.args);
}
