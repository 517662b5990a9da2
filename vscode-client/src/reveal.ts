import { Selection, type TextDocumentShowOptions, type TextEditor, Uri, window, workspace } from "vscode";
import { subjectOf } from "./answers";
import type { Verdict } from "./protocol";
import type { Server } from "./server";

/** Opens a declaration with the cursor on its name, where the lightbulb is. */
export async function reveal(
  { uri, line, name }: { uri: string; line: number; name: string },
  options: TextDocumentShowOptions = {},
): Promise<TextEditor> {
  const document = await workspace.openTextDocument(Uri.parse(uri));
  const { text, lineNumber } = document.lineAt(Math.min(line, document.lineCount - 1));
  const column = Math.max(text.indexOf(` ${name}`) + 1, 0);
  const selection = new Selection(lineNumber, column, lineNumber, column);
  return window.showTextDocument(document, { preview: true, selection, ...options });
}

/** Goes to where a listed finding is now, which typing may have changed. */
export async function revealFinding(server: Server, finding: Verdict): Promise<TextEditor> {
  const document = await workspace.openTextDocument(Uri.parse(finding.uri));
  const start = (await server.request("smellwise/locate", subjectOf(finding)).catch(() => null))?.start;
  if (!start) return reveal(finding);
  const selection = new Selection(start.line, start.character, start.line, start.character);
  return window.showTextDocument(document, { preview: true, selection });
}
