import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "./support/fixtures";
import { classOf, longMethod } from "./support/java";

test("the HTML report leads from its first screen and its map to a finding, by keyboard too", async ({
  sandbox,
  page,
}) => {
  const markup = "<img src=x onerror=alert(1)>";
  const method = longMethod("odd", 30).replace("total = 0", `total = "</pre>${markup}".length()`);
  sandbox.write(join(sandbox.project, "src/main/java", markup, "Odd.java"), classOf("Odd", method));
  const report = join(sandbox.root, "report.html");
  execFileSync("smellwise", ["report", "-o", report], {
    cwd: sandbox.project,
    env: { ...process.env, ...sandbox.environment },
  });
  const requests: string[] = [];
  const errors: string[] = [];
  page.on("request", (request) => requests.push(request.url()));
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => errors.push(message.text()));
  await page.goto(pathToFileURL(report).href);

  await expect(page.locator("#first tbody tr").first()).toBeInViewport();
  await page.getByRole("link", { name: "Odd.java" }).press("Enter");
  const opened = page.locator(".finding[open]");
  await expect(opened.locator(".code")).toContainText(markup);
  await opened.locator(".plan summary").first().press("Enter");
  await expect(opened.locator("ins").first()).toBeVisible();

  const shown = page.locator(".finding:visible");
  const all = await shown.count();
  await page.getByLabel("Level").selectOption("warning");
  await expect(shown).toHaveCount(await page.locator('.finding[data-level="warning"]').count());
  await page.getByLabel("Level").selectOption("");
  await page.getByLabel("Smell").selectOption("god-class");
  await expect(shown).toHaveCount(await page.locator('.finding[data-smell="god-class"]').count());
  await page.getByLabel("Smell").selectOption("");

  await page.locator('#tiles [aria-label^="library"]').press("Enter");
  await expect(shown).toHaveCount(all - 1);
  await page.locator('#tiles [aria-label^="Library.java"]').click();
  await expect(page.getByRole("searchbox")).toHaveValue(/Library\.java$/);
  await page.getByRole("button", { name: "Whole project" }).click();
  await expect(shown).toHaveCount(all);

  await expect(page.locator("img")).toHaveCount(0);
  expect(errors).toEqual([]);
  expect(requests).toEqual([pathToFileURL(report).href]);
});
