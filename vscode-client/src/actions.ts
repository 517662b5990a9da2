// Code actions that the extension asks for or runs by itself, outside the lightbulb.

import { type Range, type TextDocument, window, workspace } from "vscode";
import { type CodeAction, CodeActionRequest, CodeActionTriggerKind } from "vscode-languageclient/node";
import { execute, subjectOf } from "./answers";
import { highlight } from "./highlight";
import { type Finding, FIX, type Plan, type Subject } from "./protocol";
import { revealFinding } from "./reveal";
import type { Server } from "./server";
import { withoutIcons, withoutLinks } from "./text";

const JAVA_NAME = /^[\p{L}\p{Sc}_][\p{L}\p{N}\p{M}\p{Sc}_]*$/u;

/** Runs one of the server's commands. For a plan that makes a method, the user names it first. */
export async function run(server: Server, command: string, args: unknown[] = []): Promise<void> {
  const plan = args[0] as Plan;
  if (command !== FIX || !plan.name) return execute(server, command, args);
  const editor = window.activeTextEditor;
  const mark = editor && highlight(editor, plan.lines[0] - 1, plan.lines[1] - 1);
  const name = await window.showInputBox({
    title: "Extract Method",
    prompt: "Name the new method.",
    value: plan.name,
    ignoreFocusOut: true,
    validateInput: (value) => (JAVA_NAME.test(value.trim()) ? undefined : "A name has letters, digits and _ only."),
  });
  mark?.dispose();
  if (name) await execute(server, FIX, [{ ...plan, name: name.trim() }]);
}

/** What the lightbulb offers at a place, or there for one finding alone. */
export async function actionsAt(
  server: Server,
  document: TextDocument,
  place: Range,
  finding?: Subject,
): Promise<CodeAction[]> {
  const client = await server.client();
  const range = client.code2ProtocolConverter.asRange(place);
  const diagnostics = finding ? [{ range, message: "", source: "smellwise", data: subjectOf(finding) }] : [];
  const actions = (await client.sendRequest(CodeActionRequest.type, {
    textDocument: client.code2ProtocolConverter.asTextDocumentIdentifier(document),
    range,
    context: { diagnostics, triggerKind: CodeActionTriggerKind.Invoked },
  })) as CodeAction[] | null;
  return (actions ?? []).filter((action) => !finding || action.diagnostics?.length);
}

export async function pickAndRun(server: Server, actions: CodeAction[], placeHolder: string): Promise<void> {
  const items = actions.map(({ title, command }) => ({ label: withoutIcons(title), command }));
  const command = (await window.showQuickPick(items, { placeHolder }))?.command;
  if (command) await run(server, command.command, command.arguments);
}

export async function refactor(server: Server, finding: Finding): Promise<unknown> {
  const actions = await actionsOn(server, finding);
  const plans = actions.filter((action) => action.command?.command === FIX);
  if (plans.length) return pickAndRun(server, plans, "Choose a refactoring");
  const reason = actions.find((action) => action.disabled)?.disabled?.reason ?? "";
  void window.showInformationMessage(withoutLinks(`Smellwise has no safe refactoring for ${finding.name}. ${reason}`));
}

export async function suppress(server: Server, finding: Finding): Promise<unknown> {
  const edit = (await actionsOn(server, finding)).find((action) => action.edit)?.edit;
  if (!edit) throw new Error(`${finding.name} cannot take @SuppressWarnings as it is now.`);
  return workspace.applyEdit(await (await server.client()).protocol2CodeConverter.asWorkspaceEdit(edit));
}

async function actionsOn(server: Server, finding: Finding): Promise<CodeAction[]> {
  const { document, selection } = await revealFinding(server, finding);
  return actionsAt(server, document, selection, finding);
}
