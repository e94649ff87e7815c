// Work is not lost: not to a second tap, a reload, a second tab or a full browser.
import { readFile } from "node:fs/promises";
import { editStep, field, moreOptions } from "./support/designer.js";
import { expect, fromMenu, test } from "./support/index.js";
import { design } from "./support/main-job.js";
import { checkScreen } from "./support/screens.js";
import { fillStorage, storedProjects } from "./support/storage.js";

const button = (page, name) => page.getByRole("button", { name, exact: true });
const openTab = (page, name) => page.getByRole("link", { name, exact: true }).click();
const outcome = (page, name) =>
  page.locator(".data-outcomes button").filter({ has: page.getByText(name, { exact: true }) });

test("a double click records two plays, and a deleted data set comes back", async ({ page }) => {
  await page.goto("/#/three-dice/my-data");
  await outcome(page, "10").dblclick();
  await outcome(page, "11").click();
  await expect(page.locator(".data-last")).toContainText("Play 3: 11");
  await button(page, "These plays").click();
  await button(page, "Rename, merge or delete").dblclick();
  await button(page, "Delete this data set").dblclick();
  await expect(page.locator(".removal")).toContainText("Removed: Game day (3 plays)");
  await checkScreen(page);
  await page.reload();
  await button(page, "Bring back Game day (3 plays)").click();
  await expect(page.locator(".data-last")).toContainText("Play 3: 11");
});

test("a double click removes one picture, which comes back", async ({ page }) => {
  await page.goto("/#/report");
  await button(page, "Next section").click();
  const picture = async (width) => ({
    name: `${width}.png`,
    mimeType: "image/png",
    buffer: await page.screenshot({ clip: { x: 0, y: 0, width, height: 60 } }),
  });
  const files = [await picture(80), await picture(90)];
  await page.locator("input[accept='image/*']").first().setInputFiles(files);
  const removers = page.locator(".picture-tools button");
  await expect(removers).toHaveCount(2);
  await removers.first().dblclick();
  await expect(removers).toHaveCount(1);
  await button(page, "Bring it back").click();
  await expect(removers).toHaveCount(2);
});

test("a double click at the end of Klackers does not start another game", async ({ page }) => {
  await page.goto("/#/klackers");
  await fromMenu(page, "Show legal moves");
  const [main, commentary] = [page.locator(".moves .primary"), page.locator(".commentary")];
  while (!(await main.innerText()).includes("again")) {
    const isRolling = (await main.getAttribute("aria-disabled")) === null;
    const before = await commentary.innerText();
    await (isRolling ? main : page.locator(".moves ~ * button").first()).dblclick();
    await expect(commentary).not.toHaveText(before);
    await expect(page.locator(".removal")).toHaveCount(0);
  }
  await expect(commentary).not.toBeEmpty();
  await expect(main).toContainText("again");
});

test("cleared plays and counters are cleared everywhere, and come back", async ({ page }) => {
  await page.goto("/");
  await button(page, "Roll").click();
  await fromMenu(page, "Start again");
  await button(page, "Bring it back").click();
  await expect(page.locator("main")).toContainText(/Rounds\s*1(?!\d)/);
  await fromMenu(page, "Clear the board");
  await openTab(page, "Payouts");
  await page.getByRole("textbox", { name: "Payout for 10", exact: true }).fill("5");
  await expect(page.getByText("The board is empty")).toBeVisible();
  await expect(page.locator(".before-after")).toHaveCount(0);
  for (const route of [
    "three-dice/theory",
    "three-dice/simulate",
    "three-dice/my-data",
    "report",
  ]) {
    await page.goto(`/#/${route}`);
    await checkScreen(page);
    await expect(page.getByRole("alert")).toHaveCount(0);
  }
});

test("a name that was typed and not left outlasts a reload", async ({ page }) => {
  await design(page, "roll 1 die as first\npay first");
  await editStep(page, 1);
  await moreOptions(page);
  const name = field(page, "Name");
  await name.selectText();
  await name.pressSequentially("lucky");
  await page.reload();
  await editStep(page, 1);
  await moreOptions(page);
  await expect(name).toHaveValue("lucky");
});

test("with storage full, the warning is in view and Download has the latest", async ({ page }) => {
  await page.goto("/#/three-dice/my-data");
  await outcome(page, "10").click();
  await expect.poll(() => storedProjects(page)).toHaveLength(1);
  await fillStorage(page);
  await outcome(page, "18").click();
  await page.locator("footer").scrollIntoViewIfNeeded();
  await expect(page.getByText("storage is full")).toBeInViewport();
  await page.evaluate(() => (location.hash = "#/projects"));
  const download = page.waitForEvent("download");
  await page.locator(".project-list").getByRole("button", { name: "Download" }).click();
  await button(page, "Go on").click();
  const { project } = JSON.parse(await readFile(await (await download).path(), "utf8"));
  expect(Object.values(project.games["three-dice"].data)[0].records).toHaveLength(2);
});

test("a play is recorded stage by stage, and a file is not imported twice unawares", async ({
  page,
}) => {
  await design(page, await readFile("tests/cases/dragons-hoard.game", "utf8"));
  await openTab(page, "Game day");
  for (const piece of ["6", "5", "gold"]) await outcome(page, piece).click();
  await openTab(page, "Play");
  await openTab(page, "Game day");
  await expect(page.locator(".mid-play")).toHaveText("6 → 5 → gold");
  await page.reload();
  await expect(page.locator(".mid-play")).toHaveText("6 → 5 → gold");
  await checkScreen(page);
  await outcome(page, "leave").click();
  await expect(page.locator(".data-last")).toContainText("Play 1: $4");
  await page.reload();
  await expect(outcome(page, "6")).toBeVisible();
  await expect(page.locator(".mid-play")).toHaveCount(0);
  await expect(page.getByText("players who choose as these did, at the points")).toBeVisible();

  await button(page, "Import").click();
  const paste = page.getByLabel("Paste a table or type a list");
  const table = "Die 1,Die 2,tunnel,move\n1,2\n6,4,silver,leave";
  await paste.fill(table);
  await button(page, "Add to “Game day”").click();
  await paste.fill(table);
  await expect(page.getByText("already been imported into “Game day”")).toBeVisible();
  await checkScreen(page);
});

test("the recorder and the ledger agree on a balance beside totals", async ({ page }) => {
  await design(page, "cost 4\nroll 1 die as face\npay face");
  await openTab(page, "Game day");
  await button(page, "Import").click();
  await page.getByLabel("Paste a table or type a list").fill("Net,Count\n-3,5\n2,1");
  await button(page, "Add to “Game day”").click();
  await button(page, "Record").click();
  await outcome(page, "−1").click();
  await expect(page.locator(".data-last")).toContainText(/balance: 1\. With .* totals: 14\./);
  await expect(page.locator(".data-ledger tbody td").nth(-2)).toHaveText("1");
});
