import { readFileSync } from "node:fs";
import { expect, expectAccessible, expectFitsPhone, test } from "./support/index.js";
import { VERSION_1, download, jsonFile, openProjectFile } from "./report-support.js";

/** @typedef {import("@playwright/test").Page} Page */

const nameField = (/** @type {Page} */ page) => page.getByLabel("Project name");
const listed = (/** @type {Page} */ page) => page.locator(".project-list strong");
/** @type {(page: Page, project: string, action: string) => Promise<void>} */
const act = (page, project, action) =>
  page.getByRole("group", { name: project }).getByRole("button", { name: action }).click();

test("projects are saved as they change, listed, renamed and deleted", async ({ page }) => {
  await page.goto("/#/projects");
  await expect(page.getByText("Nothing is saved yet")).toBeVisible();
  await nameField(page).fill("First");
  await page.reload();
  await expect(nameField(page)).toHaveValue("First");

  await page.getByRole("button", { name: "New project" }).click();
  await nameField(page).fill("Second");
  await expect(listed(page)).toHaveText(["Second", "First"]);
  await expectAccessible(page);
  await expectFitsPhone(page);

  await act(page, "First", "Rename");
  await page.getByLabel("New name").fill("Renamed");
  await page.getByRole("dialog").getByRole("button", { name: "Rename" }).click();
  await act(page, "Renamed", "Open");
  await expect(nameField(page)).toHaveValue("Renamed");

  await act(page, "Second", "Delete");
  await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
  await page.reload();
  await expect(listed(page)).toHaveText(["Renamed"]);
});

test("a version 1 file goes round whole, and bad files leave it alone", async ({ page }) => {
  const original = JSON.parse(VERSION_1.replaceAll('"Number"', '"number"'));
  await page.goto("/#/projects");
  await openProjectFile(page, VERSION_1);
  await expect(nameField(page)).toHaveValue(original.project.name);

  for (const [text, reason] of /** @type {const} */ ([
    [VERSION_1.slice(0, 900), "damaged or cut short"],
    [VERSION_1.replace('"version": 1', '"version": 7'), "newer Chance Lab (format 7"],
    ["sum,count\n3,1\n", "not a Chance Lab project"],
  ])) {
    await page.getByLabel("Open a project file").setInputFiles(jsonFile("bad.json", text));
    await expect(page.getByRole("alert")).toContainText(reason);
  }

  await page.reload();
  const file = await download(page, "Download project file");
  const { project } = JSON.parse(readFileSync(file, "utf8"));
  const { setup, data, runs, tries } = project.games[project.subject.game];
  const [was, { pictures, ...report }] = [original.project, original.project.report];
  expect(project).toMatchObject({ name: was.name, assignment: was.assignment, report });
  expect(project.answers.texts).toEqual(was.answers.texts);
  expect(Object.values(project.report.pictures)).toEqual(pictures);
  expect(project.games["three-dice"].setup).toEqual(was.setups["three-dice"]);
  expect([setup, tries]).toEqual([was.setups.design, was.answers.tries.design]);
  expect([Object.values(data), Object.values(runs)]).toEqual([was.data, was.runs]);
  await expect(listed(page)).toHaveCount(1);
});

test("two tabs follow each other, and keep both versions of a clash", async ({ page, context }) => {
  await page.goto("/#/projects");
  await nameField(page).fill("Shared");
  await expect(listed(page)).toHaveText(["Shared"]);
  const other = await context.newPage();
  await other.goto("/#/report");
  await other.getByLabel("Your name").fill("Student A");
  await expect(page.getByText(/Student A · saved/)).toBeVisible();
  await nameField(page).fill("Ours");
  await expect(listed(page)).toHaveText(["Ours"]);
  await other.goto("/#/projects");
  await expect(nameField(other)).toHaveValue("Ours");
  await expect(other.getByText(/Student A · saved/)).toBeVisible();

  // A tab that the browser has put to sleep hears of no changes.
  const asleep = await context.newPage();
  await asleep.addInitScript(() =>
    addEventListener("storage", (event) => event.stopImmediatePropagation()),
  );
  await asleep.goto("/#/projects");
  await expect(nameField(asleep)).toHaveValue("Ours");
  await nameField(page).fill("Awake");
  await expect(nameField(other)).toHaveValue("Awake");
  await nameField(asleep).fill("Asleep");
  await expect(asleep.getByText("Both versions are kept")).toBeVisible();
  await expect(listed(page)).toHaveText(["Asleep (copy)", "Awake"]);
});

test("with storage blocked the app works on and the file is the only copy", async ({ page }) => {
  await page.addInitScript(() => {
    for (const storage of ["localStorage", "sessionStorage"]) {
      Object.defineProperty(window, storage, {
        get() {
          throw new DOMException("blocked", "SecurityError");
        },
      });
    }
  });
  await page.goto("/#/report");
  await page.getByLabel("Your name").fill("Student A");
  await expect(page.getByText(/blocking storage.*only copy/)).toBeVisible();

  await page.goto("/#/projects");
  await page.getByRole("button", { name: "New project" }).click();
  const file = await download(page.getByRole("dialog"), "Download project file");
  expect(JSON.parse(readFileSync(file, "utf8")).project.report.author).toBe("Student A");
});

test("full storage is said plainly, and making room saves the work", async ({ page }) => {
  await page.goto("/#/projects");
  await nameField(page).fill("Old ".repeat(100));
  await page.getByRole("button", { name: "New project" }).click();
  await expect(listed(page)).toHaveCount(2);
  await page.evaluate(() => {
    for (let size = 1 << 23; size >= 1; size >>= 1) {
      try {
        localStorage.setItem(`filler ${size}`, "x".repeat(size));
      } catch {
        // A smaller piece may still fit.
      }
    }
  });
  await nameField(page).fill("A name too long to fit");
  await expect(page.getByText(/storage is full.*only copy/)).toBeVisible();

  await act(page, "Old Old", "Delete");
  await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
  await expect(page.getByText(/storage is full/)).toBeHidden();
  await page.reload();
  await expect(nameField(page)).toHaveValue("A name too long to fit");
});
