import { Selection, type TextDocumentShowOptions, type TextEditor, Uri, window, workspace } from "vscode";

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
