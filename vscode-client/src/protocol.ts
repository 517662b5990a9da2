// The server's own messages, as docs/protocol.md describes them.

import type { Range } from "vscode-languageclient";

export interface Subject {
  uri: string;
  smell: string;
  symbol: string;
}

export interface Verdict extends Subject {
  title: string;
  name: string;
  line: number;
  startLine: number;
  endLine: number;
  level: "warning" | "info" | null;
  score: number;
  severity: number;
  confirmed: boolean;
}

export interface Finding extends Verdict {
  message: string;
  change?: "new" | "worse";
}

export interface Question extends Verdict {
  question: string;
}

export interface Skipped {
  uri: string;
  reason: string;
}

export interface Report {
  files: number;
  findings: Finding[];
  skipped: Skipped[];
  /** The branch that the findings were compared with. */
  since?: string;
  improved?: number;
}

export type LessonAction = "start" | "yes" | "no" | "skip" | "undo" | "finish";

export interface Lesson {
  /** Null once the lesson is over. */
  question: Question | null;
  answers: number;
  total: number;
  /** How the findings changed, once it is over. */
  change: string | null;
  isExhausted: boolean;
  /** What the last step did, such as which answer it took back. */
  note: string | null;
}

export interface Plan extends Subject {
  /** The first and the last line of the code that moves, from 1. */
  lines: [number, number];
  /** The name suggested for a new method, or null where none is made. */
  name: string | null;
}

export interface Answer {
  /** Null for an answer of the team's. */
  id: number | null;
  smelly: boolean;
  name: string;
  symbol: string;
  uri: string;
  line: number;
  time: string;
  baseScore: number;
  /** Whether the code is still there. */
  found: boolean;
  /** Whether it has changed so much that it is judged afresh. */
  lapsed: boolean;
}

export interface SmellTaste {
  smell: string;
  title: string;
  summary: string;
  threshold: number;
  curve: [base: number, personal: number][];
  answers: Answer[];
  removed: Answer[];
  /** The line for `[limits]` that would make this taste the project's rule. */
  limits: string | null;
}

export interface Taste {
  model: string;
  smells: SmellTaste[];
}

type Nothing = Record<string, never>;

export interface Requests {
  "smellwise/checkWorkspace": { params: { unsaved: boolean; again: boolean; since?: string }; result: Report };
  "smellwise/lesson": { params: { action: LessonAction }; result: Lesson };
  "smellwise/endLesson": { params: Nothing; result: unknown };
  "smellwise/taste": { params: Nothing; result: Taste };
  "smellwise/locate": { params: Subject; result: Range | null };
  "smellwise/checkFile": { params: { uri: string }; result: FileStatus };
}

export interface Progress {
  done: number;
  total: number;
}

export interface FileStatus {
  uri: string;
  problem: string | null;
  exempt: string | null;
}

export const ACCEPT = "smellwise.accept";
export const DISMISS = "smellwise.dismiss";
export const UNDO = "smellwise.undo";
export const RESTORE = "smellwise.restore";
export const FIX = "smellwise.fix";
