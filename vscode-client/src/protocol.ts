// The server's own messages, as docs/protocol.md describes them.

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
  confirmed: boolean;
}

export interface Finding extends Verdict {
  message: string;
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
}

export interface SmellTaste {
  smell: string;
  title: string;
  summary: string;
  threshold: number;
  curve: [base: number, personal: number][];
  answers: Answer[];
}

export interface Taste {
  model: string;
  smells: SmellTaste[];
}

export interface Results {
  "smellwise/checkWorkspace": Report;
  "smellwise/startLesson": { files: number };
  "smellwise/question": Question | null;
  "smellwise/endLesson": { fewer: number; new: number; message: string };
  "smellwise/taste": Taste;
}

export interface Progress {
  done: number;
  total: number;
}

export interface FileStatus {
  uri: string;
  problem: string | null;
}

export const ACCEPT = "smellwise.accept";
export const DISMISS = "smellwise.dismiss";
export const UNDO = "smellwise.undo";
