// SCORM packages under a real runtime, and frames as course sites size them.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { expect, test } from "./support/index.js";
import { fragment } from "./support/links.js";
import { coursePage, frameOf } from "./support/main-job.js";
import { DIST } from "./support/server.js";
import { VERSION_1, download, jsonFile } from "./report-support.js";

const button = (page, name) => page.getByRole("button", { name, exact: true });
const payout = (page) => page.locator("main table input").first();
const RUNTIME = fileURLToPath(import.meta.resolve("scorm-again/scorm12/min"));

/** Unpacks the package that the page offers, and hosts it in a course site's player. */
async function upload(page, host) {
  const folder = test.info().outputPath("package");
  execFileSync("unzip", [await download(page, "Download a SCORM package"), "-d", folder]);
  const manifest = await page.evaluate(
    (xml) => {
      const root = new DOMParser().parseFromString(xml, "application/xml");
      const [title, version] = ["item title", "schemaversion"].map((it) => root.querySelector(it));
      const href = root.querySelector("resource[*|scormtype=sco]").getAttribute("href");
      return { title: title.textContent, version: version.textContent, href };
    },
    readFileSync(join(folder, "imsmanifest.xml"), "utf8"),
  );
  // Like a course site, it keeps each student's record between launches.
  const player = `<!doctype html><title>Course</title><iframe width="1200" height="700"></iframe>
    <script type="module">
      import { Scorm12API } from "./runtime.js";
      const id = location.search.slice(1);
      window.API = new Scorm12API({ logLevel: 4 });
      API.loadFromJSON(JSON.parse(localStorage[id] ?? "null") ?? { cmi: { core: { student_id: id } } });
      API.on("LMSCommit", () => {
        const { suspend_data, core: { lesson_status, score: { raw } } } = API.cmi;
        const core = { student_id: id, lesson_status, score: { raw } };
        localStorage[id] = JSON.stringify({ cmi: { core, suspend_data } });
      });
      document.querySelector("iframe").src = "${manifest.href}";
    </script>`;
  const pages = { "player.html": player, "runtime.js": readFileSync(RUNTIME, "utf8") };
  return { manifest, url: (await host({ folder, pages })).url };
}

const status = (page) =>
  page.evaluate(() => [window.API.cmi.core.lesson_status, window.API.cmi.core.score.raw]);

test("an assignment's package reports each student's progress", async ({ page, host }) => {
  await page.goto("/#/teacher");
  await page.getByLabel("Name of the assignment").fill("Fair <&> day");
  await page.getByLabel("Least number").fill("12");
  const { manifest, url } = await upload(page, host);
  expect(manifest).toEqual({ title: "Fair <&> day", version: "1.2", href: "index.html" });

  await page.getByText("To correct the package later").click();
  const kept = await page.getByLabel("Keep this text").inputValue();
  await page.reload();
  await page.getByText("Correct an assignment").click();
  await page.getByLabel("Paste its link").fill(kept);
  await expect(page.getByLabel("Name of the assignment")).toHaveValue("Fair <&> day");

  await page.goto(`${url}player.html?first`);
  const app = page.frameLocator("iframe");
  await expect(app.locator(".assignment")).toContainText("Fair <&> day · 0 of 1 done");
  expect(await status(page)).toEqual(["incomplete", ""]);
  const file = JSON.parse(VERSION_1);
  await app.locator(".worksheet-question textarea").fill("Begun");
  await app.getByLabel("Open a project file").setInputFiles(jsonFile("a.json", VERSION_1));
  await expect(app.locator(".owner")).toContainText(file.project.report.author);
  // The fixture has 12 of the checklist's 16 items, and the plays are the 17th.
  await expect.poll(() => status(page)).toEqual(["incomplete", "76"]);

  await page.goto(`${url}player.html?second`);
  await expect(app.locator(".owner")).toContainText("no name on it");
  await expect(app.getByRole("dialog")).toBeHidden();
  expect(await status(page)).toEqual(["incomplete", ""]);

  await page.goto(`${url}player.html?first`);
  await expect(app.locator(".owner")).toContainText(file.project.report.author);
  const { report } = file.project;
  for (const section of ["description", "discussion", "reflections", "conclusions"]) {
    report.texts[section] = "Words.";
  }
  report.left_out = [];
  await app
    .getByLabel("Open a project file")
    .setInputFiles(jsonFile("b.json", JSON.stringify(file)));
  await expect.poll(() => status(page)).toEqual(["completed", "100"]);
  await page.locator("iframe").evaluate((frame) => (frame.src = "about:blank"));
  await expect.poll(() => page.evaluate(() => window.API.isTerminated())).toBe(true);
  expect(await page.evaluate(() => window.API.lastErrorCode)).toBe("0");

  // With no course site around it.
  await page.goto(url);
  await expect(page.locator(".assignment")).toContainText("Fair <&> day");
});

test("a game's package, made from a disk, is complete once its tabs are seen", async ({
  page,
  host,
}) => {
  await page.goto(`${pathToFileURL(join(DIST, "chancelab.html"))}#/three-dice/payouts`);
  await payout(page).fill("77");
  await button(page, "Share").click();
  await button(page, "Embed").click();
  for (const tab of ["Theory", "Simulate", "My data"]) {
    await page.getByLabel(tab, { exact: true }).uncheck();
  }
  const { url } = await upload(page, host);
  await page.goto(`${url}player.html?first`);
  const app = page.frameLocator("iframe");
  await expect(payout(app)).toHaveValue("77");
  expect(await status(page)).toEqual(["incomplete", "50"]);
  await app.getByRole("link", { name: "Play", exact: true }).click();
  await expect.poll(() => status(page)).toEqual(["completed", "100"]);
  await page.reload();
  await expect(payout(app)).toHaveValue("77");
  expect(await status(page)).toEqual(["completed", "100"]);
});

test("an address that cannot be shared gives advice and no link", async ({ page }) => {
  await page.goto("/?token=secret#/klackers");
  await button(page, "Share").click();
  await expect(page.getByText("This address has a token in it")).toBeVisible();
  await expect(page.getByLabel("Link to share")).toHaveCount(0);
  await page.getByLabel("web address").fill("https://school.example/mod/resource/view.php?id=4");
  await expect(page.getByText("Moodle’s page around Chance Lab")).toBeVisible();
  await expect(page.getByLabel("Link to share")).toHaveCount(0);
});

test("an embed in its own tab keeps its work, and a preview keeps none", async ({ page }) => {
  await page.goto("/#/three-dice/payouts");
  await button(page, "Share").click();
  await button(page, "Embed").click();
  await payout(page.frameLocator("iframe")).fill("55");
  await page.reload();
  expect(await page.evaluate(() => Object.keys(localStorage).join())).not.toMatch(/project|frame/);

  await page.goto(
    `/${fragment("three-dice/payouts", { setup: { game: "three-dice" }, embed: {} })}`,
  );
  await payout(page).fill("66");
  await page.getByRole("link", { name: "Theory", exact: true }).click();
  await page.goBack();
  await expect(payout(page)).toHaveValue("66");
  await page.reload();
  await expect(payout(page)).toHaveValue("66");
});

test("a link's seed gives way to the reader's own", async ({ page }) => {
  const link = { setup: { game: "three-dice" }, run: { seed: 7, plays: 120 } };
  await page.goto(`/${fragment("three-dice/simulate", link)}`);
  const seed = page.getByLabel("Seed", { exact: true });
  await expect(seed).toHaveValue("7");
  await seed.fill("8");
  await seed.press("Enter");
  await expect(page.locator("main")).toContainText("Seed 8 with 120 plays");
  for (const name of ["Theory", "Simulate"]) {
    await page.getByRole("link", { name, exact: true }).click();
  }
  await expect(page.locator("main")).toContainText("Seed 8 with 120 plays");
  await expect(seed).toHaveValue("8");
});

test("in a tall frame, dialogs and notices open in view", async ({ page, host, site }) => {
  const frame = frameOf(`${site.url}#/report`, "data-chancelab");
  await page.goto(
    (await host(coursePage(`${frame}<script src="${site.url}embed.js"></script>`))).url,
  );
  const app = page.frameLocator("iframe");
  await app.getByLabel("Open a project file").setInputFiles(jsonFile("a.json", VERSION_1));
  await expect
    .poll(() => page.locator("iframe").evaluate((it) => it.offsetHeight))
    .toBeGreaterThan(3000);
  const expectInView = async (part) => {
    const top = async () => (await part.boundingBox()).y;
    await expect.poll(async () => (await top()) >= 0 && (await top()) < 740).toBe(true);
  };
  await button(app, "Not yours?").click();
  await expectInView(app.getByRole("dialog"));
  expect(await page.evaluate(() => scrollY)).toBeLessThan(200);
  await page.keyboard.press("Escape");
  await app.locator(".picture-tools button").first().click();
  await expectInView(app.locator(".removal"));
  await download(app.locator(".keeping"), "Download project file");
  await button(app, "Nothing arrived?").click();
  await expectInView(app.getByRole("dialog"));
});
