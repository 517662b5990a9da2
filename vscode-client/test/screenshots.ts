// Pictures of every view in both themes, to look at. Some also go into the README.

import { join } from "node:path";
import { expect, smellwise, test } from "./support/fixtures";
import { classOf, longMethod } from "./support/java";

const IN_README = ["finding-dark", "quick-fixes-dark", "fix-dark", "teach-light", "taste-light"];

for (const [theme, name] of Object.entries({ light: "Light Modern", dark: "Dark Modern" })) {
  test(`every view in the ${theme} theme`, async ({ code, sandbox, page }, { project }) => {
    async function shoot(view: string): Promise<void> {
      if (view !== "finding" && view !== "quick-fixes") await page.mouse.move(24, 500); // where no tooltip comes
      await page.waitForTimeout(700); // for fading
      await page.screenshot({ path: join(project.outputDir, `${view}-${theme}.png`) });
      if (IN_README.includes(`${view}-${theme}`)) await page.screenshot({ path: `screenshots/${view}.png` });
    }
    const settings = { "workbench.colorTheme": name, "window.title": "${rootName}", "breadcrumbs.enabled": false };
    await code.start({ file: sandbox.source("Library"), settings });
    await expect(code.status).toContainText("smell");
    await code.run("Focus on Smells View");
    await shoot("welcome");

    await code.run("Smellwise: Check Workspace");
    await code.smells.filter({ hasText: "Long Method" }).first().click();
    await code.run("Show or Focus Hover");
    await shoot("finding");
    await page.keyboard.press("Escape");
    await code.openLightbulb("Not a Long Method");
    await shoot("quick-fixes");
    await code.choose("Extract");
    await expect(page.getByText("Name the new method")).toBeVisible();
    await shoot("fix");
    await page.keyboard.press("Enter");
    await expect(code.activeTab).toHaveClass(/dirty/);
    await shoot("fixed");
    await page.keyboard.press("Control+z");
    await expect(code.activeTab).not.toHaveClass(/dirty/);

    await code.run("Smellwise: Open Report");
    await expect(code.webview.getByText("Library.java").first()).toBeVisible();
    await shoot("report");
    await code.webview.getByRole("link", { name: "Library.java" }).first().click();
    await shoot("report-file");
    await code.run("Notifications: Clear All Notifications");
    await code.run("View: Close Editor");

    await code.run("Smellwise: Show My Taste");
    await expect(code.webview.getByRole("img")).toHaveCount(4);
    await shoot("taste-empty");
    await code.run("View: Close Editor");

    await code.run("Teach Smellwise");
    await expect(code.webview.getByText("arrow keys")).toBeVisible();
    for (const [index, key] of [..."yn"].entries()) {
      await page.keyboard.press(key);
      await expect(code.webview.getByText(`Question ${index + 2} of`)).toBeVisible();
    }
    await shoot("teach");
    await page.keyboard.press("Escape");
    await shoot("teach-summary");
    await page.keyboard.press("Escape");

    const steps = { renew: 2, reserve: 3, shelve: 4, remind: 5, weed: 6, reorder: 7, audit: 8, migrate: 9 };
    const methods = Object.entries(steps).map(([name, count]) => longMethod(name, count));
    const file = sandbox.write(sandbox.source("Stock"), classOf("Stock", ...methods));
    const lines = classOf("Stock", ...methods).split("\n");
    const places = Object.keys(steps).map(
      (name) => `${file}:${lines.findIndex((line) => line.includes(` ${name}(`)) + 1}`,
    );
    smellwise(sandbox, "dismiss", "--smell=long-method", ...places.slice(0, 4));
    smellwise(sandbox, "accept", "--smell=long-method", ...places.slice(4));
    sandbox.write(sandbox.source("Broken"), "class Broken { void half( {");
    await code.run("Smellwise: Show My Taste");
    await expect(code.webview.getByText("migrate").last()).toBeVisible();
    await shoot("taste");

    await code.run("View: Toggle Primary Side Bar Visibility"); // A narrow walkthrough has no pictures.
    await code.pick(">Welcome: Open Walkthrough", "Open Walkthrough");
    await page.keyboard.type("Smellwise");
    await code.picks.filter({ hasText: "Smellwise" }).click();
    await expect(code.webview.getByText("Four smells")).toBeVisible();
    await shoot("walkthrough");

    await code.open("Member");
    await code.run("Preferences: Open Settings (UI)");
    await page.keyboard.type("@ext:smellwise.smellwise");
    await expect(page.getByText("Check While Typing")).toBeVisible();
    await shoot("settings");
    await page.getByRole("button", { name: /^Close Modal Editor/ }).click();

    code.configure({ "smellwise.path": "/opt/smellwise" }, "Machine");
    await expect(code.notifications).toBeVisible();
    await code.run("Smellwise: Show Log");
    await shoot("failure");
  });
}
