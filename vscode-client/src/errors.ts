import { window } from "vscode";
import { type Server, ServerDown } from "./server";
import { messageOf, withoutBackticks, withoutLinks } from "./text";

/** Tells the user why something that they asked for did not happen. */
export function showError(server: Server, error: unknown): void {
  if (error instanceof ServerDown) void server.showFailure();
  else void window.showErrorMessage(withoutLinks(`Smellwise: ${withoutBackticks(messageOf(error))}`));
}
