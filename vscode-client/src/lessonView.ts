import {
  type CancellationToken,
  commands,
  type Disposable,
  Range,
  type TextEditor,
  type Uri,
  type WebviewView,
  type WebviewViewProvider,
  window,
} from "vscode";
import { showError } from "./errors";
import { highlight } from "./highlight";
import { loadPage } from "./page";
import type { LessonMessage } from "./pages/messages";
import { withFileProgress } from "./progress";
import type { Lesson, LessonAction, Question } from "./protocol";
import { reveal } from "./reveal";
import type { Server } from "./server";

const VIEW = "smellwise.lesson";

/** "Teach Smellwise". It asks from the side bar, where it covers no code and its keys type nothing into a file. */
export class LessonView implements WebviewViewProvider, Disposable {
  private readonly registration = window.registerWebviewViewProvider(VIEW, this);
  private mark?: Disposable;
  private view?: WebviewView;
  private shown?: Lesson;
  private editor?: TextEditor;
  private isBusy = false;

  constructor(
    private readonly server: Server,
    private readonly extensionUri: Uri,
  ) {
    server.stateChanged.event(() => this.shown && this.show(undefined)); // A lesson ends with its server.
  }

  async teach(): Promise<void> {
    if (!this.shown?.question) await this.step("start");
    if (this.shown) await commands.executeCommand(`${VIEW}.focus`);
  }

  resolveWebviewView(view: WebviewView): void {
    this.view = view;
    view.onDidDispose(() => (this.view = undefined));
    view.webview.onDidReceiveMessage((message: LessonMessage) => this.receive(message));
    loadPage(view.webview, this.extensionUri, "lesson");
  }

  dispose(): void {
    this.registration.dispose();
    this.mark?.dispose();
  }

  private async receive(message: LessonMessage): Promise<unknown> {
    switch (message.type) {
      case "ready":
        return this.view?.webview.postMessage(this.shown);
      case "act":
        return this.step(message.action);
      case "scroll":
        return this.scroll(message.lines);
      case "taste":
        return commands.executeCommand("smellwise.showTaste");
      case "close":
        return this.close();
    }
  }

  /** A key that comes during a step is dropped, since it would answer a question that nobody has seen. */
  private async step(action: LessonAction): Promise<void> {
    if (this.isBusy) return;
    this.isBusy = true;
    const request = (token?: CancellationToken) => this.server.request("smellwise/lesson", { action }, token);
    try {
      await this.show(
        await (action === "start" ? withFileProgress(this.server, "Choosing questions", request) : request()),
      );
    } catch (error) {
      showError(this.server, error);
      // An answer that could not be saved can be given again, so its question stays.
      if (action === "start" || action === "finish") await this.show(undefined);
    } finally {
      this.isBusy = false;
    }
  }

  private async close(): Promise<void> {
    await this.show(undefined);
    await this.server.request("smellwise/endLesson", {}).catch(() => {}); // This only frees its memory.
  }

  private async show(lesson: Lesson | undefined): Promise<void> {
    this.mark?.dispose();
    this.shown = lesson;
    // A file that has gone since the question was chosen leaves a question that can still be skipped.
    this.editor = lesson?.question ? await this.open(lesson.question).catch(() => undefined) : undefined;
    await commands.executeCommand("setContext", "smellwise.teaching", lesson !== undefined);
    if (lesson) void this.view?.webview.postMessage(lesson);
  }

  private async open(question: Question): Promise<TextEditor> {
    const editor = await reveal(question, { preserveFocus: true });
    this.mark = highlight(editor, question.startLine, question.endLine);
    return editor;
  }

  private scroll(lines: number): void {
    const visible = this.editor?.visibleRanges;
    if (!visible?.length) return;
    const line = Math.max((lines < 0 ? visible[0]!.start : visible.at(-1)!.end).line + lines, 0);
    this.editor?.revealRange(new Range(line, 0, line, 0));
  }
}
