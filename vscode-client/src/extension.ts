import { commands, type ExtensionContext, window, workspace } from "vscode";
import { answer, execute } from "./answers";
import { showError } from "./errors";
import { LastingFixes } from "./lastingFixes";
import { LessonView } from "./lessonView";
import { markAs } from "./markAs";
import { type Finding, UNDO } from "./protocol";
import { reveal } from "./reveal";
import { Server } from "./server";
import { type FindingItem, OPEN_FINDING } from "./smellItems";
import { SmellsView } from "./smellsView";
import { showStatus } from "./status";
import { TastePanel } from "./tastePanel";

let running: Server | undefined;

export function activate(context: ExtensionContext): void {
  const log = window.createOutputChannel("Smellwise", { log: true });
  const fixes = new LastingFixes((fix) => execute(server, fix.command, fix.arguments));
  const server: Server = new Server(context.extensionPath, log, {
    executeCommand: (command, args) => execute(server, command, args),
    provideCodeActions: async (document, range, request, token, next) => {
      const actions = await next(document, range, request, token);
      actions?.forEach((action) => fixes.keep(action));
      return actions;
    },
  });
  const smells = new SmellsView(server);
  const lesson = new LessonView(server, context.extensionUri);
  const taste = new TastePanel(server, context.extensionUri);

  function command<Args extends unknown[]>(id: string, run: (...args: Args) => unknown) {
    return commands.registerCommand(id, async (...args: Args) => {
      try {
        await run(...args);
      } catch (error) {
        showError(server, error);
      }
    });
  }

  context.subscriptions.push(
    ...[log, fixes, smells, lesson, taste, showStatus(server)],
    command("smellwise.checkWorkspace", () => smells.check()),
    command("smellwise.teach", () => lesson.teach()),
    command("smellwise.showTaste", () => taste.show()),
    command("smellwise.markAs", () => markAs(server)),
    command("smellwise.undoLastAnswer", () => execute(server, UNDO)),
    command("smellwise.showLog", () => log.show()),
    command("smellwise.restart", () => server.restart()),
    command("smellwise.acceptFinding", (item?: FindingItem) => item && answer(server, item.finding, true)),
    command("smellwise.dismissFinding", (item?: FindingItem) => item && answer(server, item.finding, false)),
    command(OPEN_FINDING, (finding: Finding) => reveal(finding)),
    lesson.asking.event((isAsking) => smells.pause(isAsking)),
    workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("smellwise.path")) server.restart();
      // A server that is down gets the settings with its next start.
      else if (change.affectsConfiguration("smellwise")) server.sendSettings().catch(() => {});
    }),
  );
  running = server;
  server.restart();
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
