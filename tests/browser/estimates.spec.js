// Games that exact analysis cannot reach, and the workers' limits.
import { readFile } from "node:fs/promises";
import { expect, test } from "./support/index.js";
import { openTab, results, startFromText } from "./support/designer.js";

const run = (page, request) => page.evaluate((asked) => chancelab.run(asked), request);
const PIG = await readFile("www/games/pig-duel.game", "utf8");

// It takes 15 steps on average, but nothing in the rules shows that it ends.
const WALK = `cost 16
set cash to 5
repeat while cash > 0:
  roll 1 die as d
  if d >= 5: add 1 to cash
  else: subtract 1 from cash
  add 1 to steps
pay steps
`;

test("a game out of reach is estimated at every step, and says so", async ({ page }) => {
  test.slow();
  const label = /Estimated from [\d,]+ simulated plays.*95% confidence interval/;
  await startFromText(page, WALK);
  await expect(results(page)).toContainText(label, { timeout: 30_000 });
  await expect(results(page)).toContainText(/loses about \$?(0\.[89]|1\.[01])/);
  for (const tab of ["Payouts", "Theory"]) {
    await openTab(page, tab);
    await expect(page.getByText(label).first()).toBeVisible({ timeout: 30_000 });
  }
  await page.goto("/#/report");
  await expect(page.locator(".on-paper")).toContainText(label, { timeout: 30_000 });
});

test("a game without best play offers its strategies, while it is tried and after", async ({
  page,
}) => {
  test.slow();
  await startFromText(page, await readFile("benches/games/draw-poker.game", "utf8"));
  await expect(results(page)).toContainText("Best play is still being worked out");
  await expect(results(page)).toContainText("too large to work out its best", { timeout: 60_000 });
  await expect(page.locator(".note.error")).toHaveCount(0);
  await openTab(page, "Simulate");
  await page.getByRole("button", { name: "faces" }).click({ timeout: 60_000 });
  await openTab(page, "Theory");
  await expect(page.locator(".lead").first()).toContainText(/about −0\.[12]\d?,/);
});

test("a worker that is ended fails its job, and the next job is answered", async ({ page }) => {
  await page.goto("/");
  await run(page, { job: "exact", game: "three-dice" });
  // It ends on its next message, without a word.
  await Promise.all(
    page.workers().map((one) => one.evaluate(() => void (self.onmessage = () => self.close()))),
  );
  await expect(run(page, { job: "exact", game: "three-dice" })).rejects.toThrow(/stopped unexp/);
  expect((await run(page, { job: "exact", game: "three-dice" })).mean).toBe(10.5);
});

test("two large games share the memory, and their worker is then retired", async ({ page }) => {
  test.slow();
  await page.addInitScript(() => {
    const held = new Map();
    self.Worker = class extends Worker {
      constructor(...given) {
        super(...given);
        this.addEventListener("message", ({ data }) => {
          if (data < 0) held.set(this, -data);
          self.mostHeld = Math.max(self.mostHeld ?? 0, self.nowHeld());
        });
      }
      terminate() {
        held.delete(this);
        super.terminate();
      }
    };
    self.nowHeld = () => [...held.values()].reduce((sum, one) => sum + one, 0);
  });
  await page.goto("/");
  const pig = { job: "exact", rules: PIG, set: { goal: "100" } };
  const replies = await Promise.all([run(page, pig), run(page, pig)]);
  // Neller and Presser give 53.06%.
  replies.forEach((reply) => expect(reply.mean).toBeCloseTo(0.5306, 4));
  const most = await page.evaluate(() => self.mostHeld);
  expect(most).toBeGreaterThan(100);
  expect(most).toBeLessThan(350);
  await expect
    .poll(() => page.evaluate(() => self.nowHeld()), { timeout: 20_000 })
    .toBeLessThan(60);
});
