import { execFile } from "node:child_process";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import { type CancellationToken, ProgressLocation, Uri, ViewColumn, window, workspace } from "vscode";
import { findProgram } from "./program";
import { serverSettings } from "./settings";

const SAVE = "Save a Copy…";

/** Runs `smellwise report` on the workspace's folders, and shows the page in a tab. */
export async function openReport(extensionPath: string): Promise<void> {
  const folders = workspace.workspaceFolders?.map(({ uri }) => uri) ?? [];
  if (!folders[0]) throw new Error("Open a folder first.");
  const options = { location: ProgressLocation.Notification, title: "Writing the report", cancellable: true };
  const page = await window.withProgress(options, (_, token) =>
    write(findProgram(extensionPath).command, folders, token),
  );
  if (page === undefined) return;
  const panel = window.createWebviewPanel("smellwise.report", "Smellwise Report", ViewColumn.Active, {
    enableScripts: true,
    enableFindWidget: true,
    retainContextWhenHidden: true,
    localResourceRoots: [],
  });
  panel.webview.html = page;

  if (await window.showInformationMessage("The report is one file that you can send. It holds source code.", SAVE)) {
    const copy = await window.showSaveDialog({ defaultUri: Uri.joinPath(folders[0], "smellwise-report.html") });
    if (copy) await workspace.fs.writeFile(copy, Buffer.from(page));
  }
}

/** Gives nothing when the user cancels. */
async function write(program: string, folders: Uri[], token: CancellationToken): Promise<string | undefined> {
  const scratch = await mkdtemp(join(tmpdir(), "smellwise-report-"));
  const file = join(scratch, "report.html");
  const { model } = serverSettings();
  const args = ["report", "-o", file, ...(model ? [`--model=${model}`] : []), ...folders.map(({ fsPath }) => fsPath)];
  try {
    const complaint = await new Promise<string>((resolve) => {
      const child = execFile(program, args, { cwd: homedir(), windowsHide: true }, (error, _output, errors) =>
        resolve(errors.trim().split("\n").at(-1) || (error?.message ?? "")),
      );
      token.onCancellationRequested(() => child.kill());
    });
    if (token.isCancellationRequested) return undefined;
    // A file that cannot be checked fails the command, but there is a report all the same.
    return await readFile(file, "utf8").catch(() => Promise.reject(new Error(`There is no report. ${complaint}`)));
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}
