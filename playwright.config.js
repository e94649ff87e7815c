import { defineConfig } from "@playwright/test";
import { launchOptions } from "./tests/browser/support/chromium.js";

export default defineConfig({
  testDir: "tests/browser",
  // Most tests wait on one thread of the page, so two share two cores well.
  workers: 2,
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  timeout: 90_000,
  expect: { timeout: 20_000 },
  projects: [
    { name: "chromium", testIgnore: "**/portable/*.spec.js" },
    { name: "portable", testMatch: "**/portable/*.spec.js", timeout: 900_000 },
  ],
  use: {
    launchOptions,
    actionTimeout: 20_000,
    locale: "en-CA",
    viewport: { width: 1366, height: 768 },
    serviceWorkers: "block",
  },
});
