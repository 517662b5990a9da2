import { commands, type Diagnostic, DiagnosticSeverity, languages, Range, type Uri, window } from "vscode";
import { withoutIcons } from "./text";

export const SHOW_FILE = "smellwise.showFileSmells";

export function diagnosticsOf(uri: Uri): Diagnostic[] {
  return languages.getDiagnostics(uri).filter((each) => each.source === "smellwise");
}

/** Lists the active file's findings, the faint ones too, which the Problems panel leaves out. */
export async function showFileFindings(): Promise<unknown> {
  const editor = window.activeTextEditor;
  const found = editor ? diagnosticsOf(editor.document.uri) : [];
  if (!editor || !found.length) return commands.executeCommand("smellwise.smells.focus");
  const items = found.map(({ message, severity, range }) => {
    const [headline = "", ...details] = withoutIcons(message).split(": ");
    return {
      label: `$(${severity === DiagnosticSeverity.Warning ? "warning" : "info"}) ${headline}`,
      description: `line ${range.start.line + 1}`,
      detail: details.join(": "),
      selection: new Range(range.start, range.start),
    };
  });
  const item = await window.showQuickPick(items, { placeHolder: "The smells in this file, the worst first" });
  return item && window.showTextDocument(editor.document, { selection: item.selection, viewColumn: editor.viewColumn });
}
