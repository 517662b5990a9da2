import type { Report } from "../protocol";
import { count } from "../text";

/** The line above the Smells view's rows, of which `shown` pass the filter. */
export function summary({ files, findings, since, improved }: Report, filter: string, shown: number): string {
  if (!files && !since) return "No Java files to check. Tests and generated code are left out.";
  const found = findings.length ? count(findings.length, "finding") : "No findings";
  const sentences = [since ? `${found} new or worse since ${since}.` : `${found}, ${count(files, "file")} checked.`];
  if (improved) sentences.push(`${improved.toLocaleString("en")} improved.`);
  if (filter) sentences.push(`${shown.toLocaleString("en")} with “${filter}”.`);
  return sentences.join(" ");
}
