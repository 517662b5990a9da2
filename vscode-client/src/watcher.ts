import { Disposable, type TextDocument, type Uri, window, workspace } from "vscode";
import type { Server } from "./server";

const READ = /(\.java|\/smellwise\.toml|\/\.gitignore)$/;
const GIT = /\/\.git\/(.*)/;
const READ_IN_GIT = /^(HEAD|packed-refs|info\/exclude|refs\/.*(?<!\.lock))$/;

/** Calls back whenever the workspace's code, its settings or the answers may have changed. */
export function watchWorkspace(server: Server, outdate: () => void): Disposable {
  const files = workspace.createFileSystemWatcher("**");
  // A folder that comes or goes is reported alone, without its files, and its name can be anything.
  const onFile = (mayBeFolder: boolean) => (uri: Uri) => {
    const inGit = GIT.exec(uri.path)?.[1];
    const matters = inGit
      ? READ_IN_GIT.test(inGit)
      : READ.test(uri.path) || (mayBeFolder && !uri.path.endsWith(".class"));
    if (matters) outdate();
  };
  // Without a folder, the open files are the workspace.
  const onDocument = (document?: TextDocument) =>
    document?.languageId === "java" && (document.version > 1 || !workspace.workspaceFolders) && outdate();
  let hasFocus = window.state.focused;
  return Disposable.from(
    files,
    files.onDidChange(onFile(false)),
    files.onDidCreate(onFile(true)),
    files.onDidDelete(onFile(true)),
    server.fileStatus.event(({ uri }) =>
      onDocument(workspace.textDocuments.find((each) => each.uri.toString() === uri)),
    ),
    workspace.onDidCloseTextDocument(onDocument),
    workspace.onDidChangeWorkspaceFolders(outdate),
    server.outdated.event(outdate),
    // The watcher misses what lies outside the folders, such as the repository that one of them is a part of.
    window.onDidChangeWindowState(({ focused }) => {
      if (focused && !hasFocus) outdate();
      hasFocus = focused;
    }),
  );
}
