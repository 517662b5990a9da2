import { OverviewRulerLane, Range, type TextEditor, TextEditorRevealType, ThemeColor, window } from "vscode";

/** Marks whole lines and scrolls to them. Disposing of the result takes the mark away. */
export function highlight(editor: TextEditor, firstLine: number, lastLine: number): { dispose(): void } {
  const decoration = window.createTextEditorDecorationType({
    isWholeLine: true,
    backgroundColor: new ThemeColor("editor.foldBackground"),
    borderColor: new ThemeColor("focusBorder"),
    borderStyle: "solid",
    borderWidth: "0 0 0 2px",
    overviewRulerColor: new ThemeColor("editorOverviewRuler.rangeHighlightForeground"),
    overviewRulerLane: OverviewRulerLane.Full,
  });
  const range = new Range(firstLine, 0, lastLine, 0);
  editor.setDecorations(decoration, [range]);
  editor.revealRange(range, TextEditorRevealType.InCenter); // A range that is too long shows its top.
  return decoration;
}
