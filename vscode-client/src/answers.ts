import { commands, Uri, window } from "vscode";
import { ExecuteCommandRequest, LSPErrorCodes, ResponseError } from "vscode-languageclient/node";
import { showError } from "./errors";
import { ACCEPT, DISMISS, type Subject } from "./protocol";
import type { Server } from "./server";
import { withoutBackticks, withoutIcons } from "./text";

/** Runs one of the server's commands, and says in the status bar what it did. */
export async function execute(server: Server, command: string, args: unknown[] = []): Promise<void> {
  try {
    const client = await server.client();
    const result = (await client.sendRequest(ExecuteCommandRequest.type, { command, arguments: args })) as {
      message: string;
    };
    say(result.message);
    if (command === ACCEPT || command === DISMISS)
      void commands.executeCommand("setContext", "smellwise.answered", true);
  } catch (error) {
    const serverShowedIt = error instanceof ResponseError && error.code === LSPErrorCodes.RequestFailed;
    if (!serverShowedIt) showError(server, error);
  }
}

export function answer(server: Server, subject: Subject, smelly: boolean): Promise<void> {
  return execute(server, smelly ? ACCEPT : DISMISS, [subjectOf(subject)]);
}

/** The server knows an open document by VS Code's spelling of its address. */
export function subjectOf({ uri, smell, symbol }: Subject): Subject {
  return { uri: Uri.parse(uri).toString(), smell, symbol };
}

export function say(message: string): void {
  window.setStatusBarMessage(withoutIcons(withoutBackticks(message)), 6000);
}
