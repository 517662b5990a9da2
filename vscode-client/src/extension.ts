import { commands, type ExtensionContext, window, workspace } from "vscode";
import { refactor, run, suppress } from "./actions";
import { answer, execute } from "./answers";
import { showError } from "./errors";
import { SHOW_FILE, showFileFindings } from "./fileFindings";
import { LastingFixes } from "./lastingFixes";
import { LessonView } from "./lessonView";
import { markAs } from "./markAs";
import { type Finding, UNDO } from "./protocol";
import { openReport } from "./report";
import { revealFinding } from "./reveal";
import { Server } from "./server";
import { type FindingItem, OPEN_FINDING } from "./smells/items";
import { SmellsView } from "./smells/view";
import { showStatus } from "./status";
import { TastePanel } from "./tastePanel";

let running: Server | undefined;

export function activate(context: ExtensionContext): void {
  const log = window.createOutputChannel("Smellwise", { log: true });
  const fixes = new LastingFixes((fix) => run(server, fix.command, fix.arguments));
  const server: Server = new Server(context.extensionPath, log, {
    executeCommand: (command, args) => run(server, command, args),
    resolveCodeAction: (action) => action,
    provideCodeActions: async (document, range, request, token, next) => {
      const actions = await next(document, range, request, token);
      actions?.forEach((action) => fixes.keep(action));
      return actions;
    },
  });
  const smells = new SmellsView(server, context.workspaceState);
  const lesson = new LessonView(server, context.extensionUri);
  const taste = new TastePanel(server, context.extensionUri);

  function command<Args extends unknown[]>(id: string, handle: (...args: Args) => unknown) {
    return commands.registerCommand(id, async (...args: Args) => {
      try {
        await handle(...args);
      } catch (error) {
        showError(server, error);
      }
    });
  }

  context.subscriptions.push(
    ...[log, fixes, smells, lesson, taste, showStatus(server)],
    command("smellwise.checkWorkspace", () => smells.check()),
    command("smellwise.onlyMyBranch", () => smells.check({ isBranchOnly: true })),
    command("smellwise.allFindings", () => smells.check({ isBranchOnly: false })),
    command("smellwise.groupSmells", () => smells.group()),
    command("smellwise.filterSmells", () => smells.filter()),
    command("smellwise.clearFilter", () => smells.choose({ filter: "" })),
    command("smellwise.openReport", () => openReport(context.extensionPath)),
    command(SHOW_FILE, showFileFindings),
    command("smellwise.teach", () => lesson.teach()),
    command("smellwise.showTaste", () => taste.show()),
    command("smellwise.markAs", () => markAs(server)),
    command("smellwise.undoLastAnswer", () => execute(server, UNDO)),
    command("smellwise.showLog", () => log.show()),
    command("smellwise.restart", () => server.restart()),
    command("smellwise.acceptFinding", (item?: FindingItem) => item && answer(server, item.finding, true)),
    command("smellwise.dismissFinding", (item?: FindingItem) => item && answer(server, item.finding, false)),
    command("smellwise.refactorFinding", (item?: FindingItem) => item && refactor(server, item.finding)),
    command("smellwise.suppressFinding", (item?: FindingItem) => item && suppress(server, item.finding)),
    command(OPEN_FINDING, (finding: Finding) => revealFinding(server, finding)),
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
