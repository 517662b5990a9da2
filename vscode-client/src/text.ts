// Names and paths come from the user's code, and VS Code reads markup in some places that look like plain text.

/** For status items and quick picks, which draw `$(name)` as an icon. */
export function withoutIcons(text: string): string {
  return text.replaceAll("$(", "$\u200b(");
}

/** For notifications, which make a link of `[text](target)`, even to a command. */
export function withoutLinks(text: string): string {
  return text.replaceAll("](", "] (");
}

/** For places that cannot show the server's `code` as code. */
export function withoutBackticks(text: string): string {
  return text.replace(/`([^`]*)`/g, "'$1'");
}

export function count(number: number, noun: string): string {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
