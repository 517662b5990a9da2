import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, type FrameLocator, type Locator, type Page } from "@playwright/test";
import { serve } from "./codeServer";
import type { Sandbox } from "./sandbox";

const QUIET = {
  "workbench.startupEditor": "none",
  "workbench.tips.enabled": false,
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.welcomePage.walkthroughs.openOnInstall": false,
  "workbench.reduceMotion": "on",
  "security.workspace.trust.startupPrompt": "never",
  "extensions.ignoreRecommendations": true,
  "chat.disableAIFeatures": true,
  "git.enabled": false,
  "files.autoSave": "off",
  "editor.minimap.enabled": false,
  "editor.cursorBlinking": "solid",
};

interface Start {
  file?: string;
  /** The query that names what to open. By default, the example project. */
  window?: Record<string, string>;
  settings?: object;
  isTrusted?: boolean;
  extensions?: string;
}

/** A VS Code window, worked as a user would work it. */
export class Workbench {
  readonly status: Locator;
  readonly statusBar: Locator;
  readonly notifications: Locator;
  readonly activeTab: Locator;
  /** The Smells view's findings, without the rows that group them. */
  readonly smells: Locator;
  readonly sideBar: Locator;
  readonly picks: Locator;
  readonly editor: Locator;
  readonly menu: Locator;
  /** The webview in sight. */
  readonly webview: FrameLocator;

  constructor(
    readonly page: Page,
    private readonly sandbox: Sandbox,
    private readonly extensions: string,
  ) {
    this.status = page.locator('[id="smellwise.smellwise.status"]');
    this.statusBar = page.locator(".part.statusbar");
    this.notifications = page.locator(".notification-toast", { hasText: /smell|command/i });
    this.activeTab = page.locator(".editor-group-container.active .tab.active");
    this.smells = page.getByRole("tree", { name: "Smells" }).locator("[role=treeitem]:not([aria-expanded])");
    this.sideBar = page.locator(".part.sidebar");
    this.picks = page.locator(".quick-input-list .monaco-list-row");
    this.editor = page.locator(".editor-group-container.active .view-lines");
    this.menu = page.locator(".action-widget").first();
    this.webview = page.locator("iframe.webview:visible").contentFrame().frameLocator("#active-frame");
  }

  async start({ file, window, settings, isTrusted = true, extensions = this.extensions }: Start = {}): Promise<void> {
    this.configure(settings);
    const host = await serve(this.sandbox, extensions, isTrusted);
    const query = new URLSearchParams(window ?? { folder: this.sandbox.project });
    if (file) query.set("payload", JSON.stringify([["openFile", `vscode-remote://${host}${file}`]]));
    await this.page.goto(`http://${host}/?${query}`);
    await expect(file ? this.status : this.statusBar).toBeVisible({ timeout: 60_000 });
  }

  configure(settings: object = {}, scope: "User" | "Machine" = "User"): void {
    const text = JSON.stringify({ ...(scope === "User" ? QUIET : {}), ...settings });
    this.sandbox.write(join(this.sandbox.root, "code", scope, "settings.json"), text);
  }

  /** The text of the extension's log channel. */
  log(): string {
    const logs = join(this.sandbox.root, "code", "logs");
    const files = readdirSync(logs, { recursive: true, encoding: "utf8" });
    return readFileSync(
      join(
        logs,
        files.find((path) => path.endsWith("Smellwise.log"))!,
      ),
      "utf8",
    );
  }

  /** Runs a command from the palette. */
  async run(title: string): Promise<void> {
    await this.pick(`>${title}`, title);
  }

  async open(name: string): Promise<void> {
    await this.pick(this.sandbox.source(name), `${name}.java`);
    await expect(this.activeTab).toContainText(name);
  }

  async goTo(line: number, column: number): Promise<void> {
    await this.pick(`:${line}:${column}`, `${line}`);
  }

  async pick(query: string, label: string): Promise<void> {
    const widget = this.page.locator(".quick-input-widget");
    // An editor that is still opening closes the palette, and an open palette misses commands that come later.
    await expect(async () => {
      if (await widget.isVisible()) await this.page.keyboard.press("Escape");
      await this.page.keyboard.press("F1");
      await widget.locator("input").fill(query, { timeout: 2000 });
      await widget.locator(".monaco-list-row", { hasText: label }).first().click({ timeout: 5000 });
    }).toPass({ timeout: 60_000 });
  }

  /** Replaces the active editor's text. */
  async type(text: string): Promise<void> {
    await this.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await this.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await this.editor.click();
    await this.page.keyboard.press("Control+a");
    await this.page.keyboard.press("Control+v");
    await expect(this.activeTab).toHaveClass(/dirty/);
  }

  async openLightbulb(expected: string): Promise<void> {
    let attempt = 0;
    await expect(async () => {
      if (await this.menu.isVisible()) await this.page.keyboard.press("Escape");
      // VS Code drops a lightbulb that comes while the palette is open, and asks again only when the cursor moves.
      await this.page.keyboard.press(attempt++ % 2 ? "ArrowLeft" : "ArrowRight");
      await this.page.locator(".lightBulbWidget:visible, .codicon-gutter-lightbulb").first().click({ timeout: 3000 });
      await expect(this.menu).toContainText(expected, { timeout: 3000 });
    }).toPass({ timeout: 30_000 });
  }

  /** An overlay covers the open menu until the mouse moves, so this clicks by coordinates. */
  async choose(title: string): Promise<void> {
    const box = (await this.menu.locator(".monaco-list-row", { hasText: title }).first().boundingBox())!;
    await this.page.mouse.move(box.x + 40, box.y + box.height / 2, { steps: 4 });
    await this.page.mouse.click(box.x + 44, box.y + box.height / 2);
  }

  async quickFix(title: string): Promise<void> {
    await this.openLightbulb(title);
    await this.choose(title);
  }

  async fromContextMenu(row: Locator, title: string): Promise<void> {
    await this.statusBar.hover();
    await row.click({ button: "right" });
    // The menu takes no clicks in its first moments.
    await this.page.getByRole("menuitem", { name: title }).click({ delay: 300 });
  }

  async answerInView(row: Locator, action: "Yes, a Smell" | "Not a Smell"): Promise<void> {
    await this.statusBar.hover(); // Another row's tooltip may be in the way.
    await row.hover();
    await row.getByRole("button", { name: action }).click();
  }
}
