import { CodeAction, type Command, commands, type Disposable } from "vscode";

const KEPT = 200; // far more than an open menu can hold

/**
 * VS Code forgets a code action's arguments when diagnostics are published again, even while its menu is open,
 * and the answer is then lost. So each quick fix gets a command of its own, which needs no arguments.
 */
export class LastingFixes implements Disposable {
  private readonly registered = new Map<string, { id: string; registration: Disposable }>();
  private made = 0;

  constructor(private readonly run: (command: Command) => unknown) {}

  keep(action: Command | CodeAction): void {
    if (action instanceof CodeAction && action.command) {
      action.command = { title: action.command.title, command: this.idOf(action.command) };
    }
  }

  dispose(): void {
    for (const { registration } of this.registered.values()) registration.dispose();
  }

  private idOf(command: Command): string {
    const key = JSON.stringify(command);
    const entry = this.registered.get(key) ?? this.register(command);
    this.registered.delete(key); // A map keeps its order, so the first entry is the one longest unused.
    this.registered.set(key, entry);
    for (const [oldest, { registration }] of this.registered) {
      if (this.registered.size <= KEPT) break;
      registration.dispose();
      this.registered.delete(oldest);
    }
    return entry.id;
  }

  private register(command: Command) {
    const id = `_smellwise.fix.${this.made++}`;
    return { id, registration: commands.registerCommand(id, () => this.run(command)) };
  }
}
