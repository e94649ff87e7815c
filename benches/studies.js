// The whole studies from which the built-in games come, on every core.
import { availableParallelism } from "node:os";
import { expectAgreement, figure, median, printTable, timeRequests } from "./measuring.js";

const DICE = ["1,1,1,1,1,1", "6,5,4,3,2,1", "1,2,3,3,2,1", "1,2,3,4,5,6"];
const KLACKERS_MEANS = { fewest: 11.8333268123, random: 20.4188122282, most: 24.1712511273 };
const HEADING = ["Study", "Seconds"];
const together = availableParallelism();

/** @type {(kind: string, most: number) => string[]} */
const targets = (kind, most) => Array.from({ length: most }, (_, place) => `${kind}:${place + 1}`);

const SNAKE_EYES = DICE.flatMap((weights) =>
  [
    { result: "turn-score", rolls: 25, plays: 1e6 },
    { result: "turns", rolls: 15, plays: 1e5 },
  ].flatMap(({ result, rolls, plays }) =>
    [...targets("rolls", rolls), ...targets("score", 50)].map((strategy) => ({
      setup: { game: "snake-eyes", set: { weights }, strategy, result },
      plays,
    })),
  ),
);
const SNAKE_EYES_MEANS = SNAKE_EYES.map(({ setup }) => ({
  job: "exact",
  ...setup,
  mean_only: true,
}));

/** @param {(repeat: number) => Promise<number>} time */
async function medianSeconds(time) {
  return figure(median([await time(0), await time(1), await time(2)]));
}

/** @param {import("./measuring.js").Page} page */
export async function studies(page) {
  const snakeEyes = await medianSeconds(async () => {
    const { seconds, means } = await page.evaluate(timeRequests, {
      requests: SNAKE_EYES_MEANS,
      together,
    });
    const best = SNAKE_EYES.findIndex(
      ({ setup }) => setup.result === "turns" && setup.strategy === "score:18",
    );
    expectAgreement("Snake Eyes", means[best], 17.049632687161214, 1e-9);
    return seconds;
  });
  const sweep = await medianSeconds(async (repeat) => {
    // Each repeat has its own die, so that no answer is remembered.
    const set = { weights: DICE[repeat] };
    const request = { job: "sweep", game: "snake-eyes", set, vary: "score=1..100" };
    return (await page.evaluate(timeRequests, { requests: [request] })).seconds;
  });
  const klackers = await medianSeconds(async (seed) => {
    const run = { job: "simulate", game: "klackers", plays: 1e7, seed };
    const requests = Object.keys(KLACKERS_MEANS).map((strategy) => ({ ...run, strategy }));
    const { seconds, means } = await page.evaluate(timeRequests, { requests });
    Object.values(KLACKERS_MEANS).forEach((mean, place) =>
      expectAgreement("Klackers", means[place], mean, 0.02),
    );
    return seconds;
  });
  const match = await medianSeconds(async () => {
    const requests = [{ job: "solve", game: "snake-eyes", maximise: "win" }];
    const { seconds, means } = await page.evaluate(timeRequests, { requests });
    expectAgreement("Best play", means[0], 0.5195588938612185, 1e-9);
    return seconds;
  });
  await page.goto(`${page.url().split("#")[0]}#/prize-draw/simulate`);
  const population = await medianSeconds(async (seed) => {
    const region = page.getByRole("region", { name: "A population of users" });
    await region.getByLabel("Population seed").fill(String(seed));
    const start = performance.now();
    await region.getByRole("button", { name: "Simulate the population" }).click();
    await page.waitForFunction(
      (done) => document.body.textContent?.includes(done),
      `Seed: ${seed}.`,
    );
    const seconds = (performance.now() - start) / 1000;
    const perKrw = (await region.locator(".lead").innerText()).match(/[\d,]+\.\d\d/)?.[0];
    expectAgreement("The population", Number(perKrw?.replace(",", "")), 13_020, 100);
    return seconds;
  });
  printTable(HEADING, [
    [`Snake Eyes, exactly: ${SNAKE_EYES.length} means`, snakeEyes],
    ["Snake Eyes: a sweep of 100 targets", sweep],
    ["Klackers: 30 million games", klackers],
    ["Prize draw: 1,000 users over 10,000 rounds, from click to charts", population],
    ["Two-player Snake Eyes, solved", match],
  ]);
}

/** @param {import("./measuring.js").Page} page */
export async function longStudy(page) {
  const exact = await page.evaluate(timeRequests, { requests: SNAKE_EYES_MEANS, together });
  const requests = SNAKE_EYES.map(({ setup, plays }, seed) => ({
    job: "simulate",
    ...setup,
    plays,
    seed,
    workers: 1,
  }));
  const { seconds, means } = await page.evaluate(timeRequests, { requests, together });
  // Wide enough for the targets at which a turn almost never scores.
  exact.means.forEach((mean, place) =>
    expectAgreement("Snake Eyes", means[place], mean, 0.02 * mean + 0.05),
  );
  const turns = requests.reduce(
    (sum, { result, plays }, place) => sum + plays * (result === "turns" ? means[place] : 1),
    0,
  );
  printTable(HEADING, [
    [`Snake Eyes, simulated: ${figure(turns / 1e9)} billion turns`, figure(seconds)],
  ]);
}
