import {
  commands,
  type Disposable,
  EventEmitter,
  OverviewRulerLane,
  Range,
  type TextEditor,
  TextEditorRevealType,
  ThemeColor,
  type Uri,
  type WebviewView,
  type WebviewViewProvider,
  window,
} from "vscode";
import { showError } from "./errors";
import { Lesson } from "./lesson";
import { loadPage } from "./page";
import type { LessonMessage, LessonState } from "./pages/messages";
import { withFileProgress } from "./progress";
import type { Question } from "./protocol";
import { reveal } from "./reveal";
import type { Server } from "./server";

const VIEW = "smellwise.lesson";

/** "Teach Smellwise". It asks from the side bar, where it covers no code and its keys type nothing into a file. */
export class LessonView implements WebviewViewProvider, Disposable {
  /** Fires with whether a question is open. */
  readonly asking = new EventEmitter<boolean>();
  private readonly registration = window.registerWebviewViewProvider(VIEW, this);
  private readonly highlight = window.createTextEditorDecorationType({
    isWholeLine: true,
    backgroundColor: new ThemeColor("editor.foldBackground"),
    borderColor: new ThemeColor("focusBorder"),
    borderStyle: "solid",
    borderWidth: "0 0 0 2px",
    overviewRulerColor: new ThemeColor("editorOverviewRuler.rangeHighlightForeground"),
    overviewRulerLane: OverviewRulerLane.Full,
  });
  private view?: WebviewView;
  private lesson?: Lesson;
  private state?: LessonState;
  private editor?: TextEditor;
  private isBusy = false;

  constructor(
    private readonly server: Server,
    private readonly extensionUri: Uri,
  ) {}

  async teach(): Promise<void> {
    if (this.state?.kind !== "question") await this.begin();
    if (this.state) await commands.executeCommand(`${VIEW}.focus`);
  }

  resolveWebviewView(view: WebviewView): void {
    this.view = view;
    view.onDidDispose(() => (this.view = undefined));
    view.webview.onDidReceiveMessage((message: LessonMessage) => this.receive(message));
    loadPage(view.webview, this.extensionUri, "lesson");
  }

  dispose(): void {
    this.registration.dispose();
    this.highlight.dispose();
  }

  private async receive(message: LessonMessage): Promise<unknown> {
    switch (message.type) {
      case "ready":
        return this.view?.webview.postMessage(this.state);
      case "act":
        return this.step(async () => this.lesson?.act(message.action));
      case "scroll":
        return this.scroll(message.lines);
      case "again":
        return this.begin();
      case "taste":
        return commands.executeCommand("smellwise.showTaste");
      case "close":
        return this.show(undefined);
    }
  }

  private begin(): Promise<void> {
    return this.step(async () => {
      const started = await withFileProgress(this.server, "Choosing questions", (token) =>
        this.server.request("smellwise/startLesson", token),
      );
      this.lesson = started && new Lesson(this.server);
      return this.lesson?.next();
    });
  }

  /** A key that comes during a step is dropped, since it would answer a question that nobody has seen. */
  private async step(next: () => Promise<LessonState | undefined>): Promise<void> {
    if (this.isBusy) return;
    this.isBusy = true;
    try {
      await this.show(await next());
    } catch (error) {
      showError(this.server, error);
      await this.show(undefined);
    } finally {
      this.isBusy = false;
    }
  }

  private async show(state: LessonState | undefined): Promise<void> {
    this.editor?.setDecorations(this.highlight, []);
    this.editor = state?.kind === "question" ? await this.open(state.question) : undefined;
    this.state = state;
    this.asking.fire(state?.kind === "question");
    await commands.executeCommand("setContext", "smellwise.teaching", state !== undefined);
    if (state) void this.view?.webview.postMessage(state);
  }

  private async open(question: Question): Promise<TextEditor> {
    const editor = await reveal(question, { preserveFocus: true });
    const range = new Range(question.startLine, 0, question.endLine, 0);
    editor.setDecorations(this.highlight, [range]);
    editor.revealRange(range, TextEditorRevealType.AtTop);
    return editor;
  }

  private scroll(lines: number): void {
    const visible = this.editor?.visibleRanges;
    if (!visible?.length) return;
    const line = Math.max((lines < 0 ? visible[0]!.start : visible.at(-1)!.end).line + lines, 0);
    this.editor?.revealRange(new Range(line, 0, line, 0));
  }
}
