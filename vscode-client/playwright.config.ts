import { defineConfig } from "@playwright/test";

// scripts/test_editors.sh builds the VSIX files and sets the variables that the tests read.
export default defineConfig({
  testDir: "test",
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  reporter: "list",
  use: {
    viewport: { width: 1280, height: 800 },
    actionTimeout: 30_000,
    screenshot: "only-on-failure",
    launchOptions: { executablePath: process.env.CHROMIUM, args: ["--disable-gpu"] },
  },
  projects: [
    { name: "scenarios", testMatch: "*.test.ts" },
    { name: "screenshots", testMatch: "screenshots.ts" },
  ],
});
