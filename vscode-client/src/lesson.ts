import { answer, execute } from "./answers";
import type { LessonAction, LessonState } from "./pages/messages";
import { type Question, UNDO } from "./protocol";
import type { Server } from "./server";

const ANSWERS = 15;

/** One round of questions, after the server has started it. */
export class Lesson {
  /** The question on screen. */
  question?: Question;
  private readonly answered: Question[] = [];
  /** Questions that an undo pushed aside. The server asks none twice. */
  private readonly postponed: Question[] = [];

  constructor(private readonly server: Server) {}

  async act(action: LessonAction): Promise<LessonState> {
    const { question, answered } = this;
    if (action === "finish") return this.finish();
    if (question && (action === "yes" || action === "no")) {
      if (!(await answer(this.server, question, action === "yes"))) return this.ask(question);
      answered.push(question);
    }
    if (question && action === "undo") {
      if (!answered.length || !(await execute(this.server, UNDO))) return this.ask(question);
      this.postponed.push(question);
      return this.ask(answered.pop()!);
    }
    return this.next();
  }

  async next(): Promise<LessonState> {
    if (this.answered.length === ANSWERS) return this.finish();
    const question = this.postponed.pop() ?? (await this.server.request("smellwise/question"));
    return question ? this.ask(question) : this.finish(true);
  }

  private ask(question: Question): LessonState {
    this.question = question;
    return { kind: "question", question, answers: this.answered.length, total: ANSWERS };
  }

  private async finish(isExhausted = false): Promise<LessonState> {
    this.question = undefined;
    const { message } = await this.server.request("smellwise/endLesson");
    return { kind: "summary", answers: this.answered.length, change: message, isExhausted };
  }
}
