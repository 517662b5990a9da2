import { type CancellationToken, ProgressLocation, window } from "vscode";
import type { Server } from "./server";
import { count } from "./text";

/** Shows how far the server is with the workspace's files. Gives nothing when the user cancels. */
export async function withFileProgress<T>(
  server: Server,
  title: string,
  work: (token: CancellationToken) => Promise<T>,
): Promise<T | undefined> {
  const options = { location: ProgressLocation.Notification, title, cancellable: true };
  return window.withProgress(options, async (bar, token) => {
    let shown = 0;
    const listener = server.progress.event(({ done, total }) => {
      const percent = (100 * done) / (total || 1);
      bar.report({ increment: percent - shown, message: `${done.toLocaleString("en")} of ${count(total, "file")}` });
      shown = percent;
    });
    const cancelled = new Promise<undefined>((resolve) => token.onCancellationRequested(() => resolve(undefined)));
    return Promise.race([work(token), cancelled]).finally(() => void listener.dispose());
  });
}
