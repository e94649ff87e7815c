import { expect } from "@playwright/test";

/** @typedef {import("@playwright/test").Page | import("@playwright/test").FrameLocator} App */

/** What the three-dice page shows as a student plays a round and then simulates. */
export const STEPS = {
  roll: "Roll",
  rolled: /Rounds\s*1(?!\d)/,
  simulate: "Simulate",
  plays: "5,000 plays",
  simulated: /Seed \d+ with 5,000 plays repeats/,
};

/** @param {App} app */
export async function playRound(app) {
  await app.getByRole("button", { name: STEPS.roll, exact: true }).click();
  await expect(app.locator("main")).toContainText(STEPS.rolled);
}

/**
 * Plays a round, then simulates in the workers and waits for the chart.
 * @param {App} app
 */
export async function playAndSimulate(app) {
  await playRound(app);
  await app.getByRole("link", { name: STEPS.simulate, exact: true }).click();
  await app.getByRole("button", { name: STEPS.plays, exact: true }).click();
  await expect(app.locator("main")).toContainText(STEPS.simulated);
  await expect(app.locator("canvas").first()).toBeVisible();
}

/**
 * A course page that holds this HTML.
 * @param {string} body
 */
export function coursePage(body) {
  return { pages: { "index.html": `<!doctype html><title>Course</title><body>${body}</body>` } };
}

/**
 * @param {string} url
 * @param {string} attributes
 */
export function frameOf(url, attributes = "") {
  return `<iframe src="${url}" width="1200" height="700" ${attributes}></iframe>`;
}

/**
 * Opens these rules in the designer.
 * @param {import("@playwright/test").Page} page
 * @param {string} rules
 */
export async function design(page, rules) {
  await page.goto("/#/design");
  await page.locator("input[type=file]").setInputFiles({
    name: "mine.game",
    mimeType: "text/plain",
    buffer: Buffer.from(rules),
  });
  await expect(page.getByRole("region", { name: "Results" })).toBeVisible();
}
