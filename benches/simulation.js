// Simulation beside plain JavaScript, in a worker of the same browser, and beside numba.
import { inFirefox, inWebKit } from "../tests/browser/support/webdriver.js";
import {
  expectAgreement,
  figure,
  geometricMean,
  median,
  printTable,
  python,
  read,
  timeRequests,
} from "./measuring.js";

/** @typedef {(run: (argument: any) => Promise<any>, argument: unknown) => Promise<any>} Evaluate */

/** Each job's `plays` take the peer about a third of a second. */
const JOBS = [
  { name: "Three-dice sum", peer: "threeDice", plays: 2e7, request: { game: "three-dice" } },
  {
    name: "Klackers, `fewest-highest`",
    peer: "klackers",
    plays: 2.5e6,
    request: { game: "klackers", strategy: "fewest-highest" },
  },
  {
    name: "Snake Eyes `turns`, `score:19`",
    peer: "snakeEyes",
    plays: 6e5,
    request: { game: "snake-eyes", strategy: "score:19", result: "turns" },
  },
  {
    name: "Prize draw `points`, one round, `picks:10`",
    peer: "prizeDraw",
    plays: 2e7,
    request: { game: "prize-draw", set: { rounds: "1" }, strategy: "picks:10", result: "points" },
  },
  {
    name: "`craps-pass.game`",
    peer: "craps",
    plays: 7e6,
    request: { rules: read("www/games/craps-pass.game") },
  },
  {
    name: "`duck-pond.game`",
    peer: "duckPond",
    plays: 4e6,
    request: { rules: read("www/games/duck-pond.game") },
  },
];
/** Games beyond an ordinary table, each with the plays that take us about two seconds. */
const LARGE_JOBS = [
  {
    name: "`poker-hand.game`",
    peer: "poker",
    plays: 1e6,
    ours: 6e6,
    request: { rules: read("www/games/poker-hand.game") },
  },
  {
    name: "Snake Eyes match, `score:19` against `score:25`",
    peer: "match",
    plays: 5e5,
    ours: 5e6,
    request: {
      game: "snake-eyes",
      result: "win",
      strategy: "score:19",
      set: { opponent: "score:25" },
    },
  },
  {
    name: "`twenty-one.game`",
    peer: "twentyOne",
    plays: 4e6,
    ours: 1.5e7,
    request: { rules: read("tests/cases/large-games/twenty-one.game") },
  },
  {
    name: "`horse-race.game`",
    peer: "horseRace",
    plays: 5e5,
    ours: 4e5,
    request: { rules: read("benches/games/horse-race.game") },
  },
];
const LARGE_ROUNDS = 5;
const BUILT_IN = 4;
/** We play this many times as often, so that both sides run for about as long. */
const OUR_SCALE = 15;
/** On a shared machine, a core's speed can change by half from one second to the next. */
const ROUNDS = 21;
const STANDARD_ERRORS = 6;
const source = ["plain", "large"].map((name) => read(`benches/peers/${name}.js`)).join("\n");

/**
 * Runs in the page: one timed run of the peer. Its worker is kept, so that it stays optimised.
 * @param {{ source: string, peer: string, plays: number }} job
 * @returns {Promise<import("./measuring.js").Timing>}
 */
function timePeer({ source, peer, plays }) {
  const timed = `onmessage = ({ data: [peer, plays] }) => {
    const start = performance.now();
    const means = [{ ...plain, ...large }[peer](plays)];
    postMessage({ seconds: (performance.now() - start) / 1000, means });
  };`;
  const page = /** @type {{ peerWorker?: Worker }} */ (globalThis);
  const worker = (page.peerWorker ??= new Worker(URL.createObjectURL(new Blob([source, timed]))));
  worker.postMessage([peer, plays]);
  return new Promise((resolve) => (worker.onmessage = ({ data }) => resolve(data)));
}

/** @param {object} request runs in the page */
async function theoryOf(request) {
  const { mean, variance } = await chancelab.run({ job: "exact", ...request });
  return { mean, variance };
}

/**
 * The peer and each number of workers take turns, after a warm-up. Each of `gains` is the median
 * ratio of one side's speed to that of the side before it in the same round, so that a machine's
 * slow spells count against both.
 * @param {Evaluate} evaluate
 * @param {(typeof JOBS)[number]} job
 * @param {number[]} workerCounts
 */
async function race(evaluate, { name, peer, plays, request }, workerCounts) {
  const theory = await evaluate(theoryOf, request);
  /** @type {(mean: number, count: number) => void} */
  const check = (mean, count) =>
    expectAgreement(name, mean, theory.mean, STANDARD_ERRORS * Math.sqrt(theory.variance / count));
  /** @type {(timing: import("./measuring.js").Timing, count: number) => number} */
  const rate = ({ seconds, means }, count) => (check(means[0], count), count / seconds);
  /** @type {number[][]} */
  const rounds = [];
  for (let seed = 0; seed <= ROUNDS; seed++) {
    const round = [rate(await evaluate(timePeer, { source, peer, plays }), plays)];
    for (const workers of workerCounts) {
      const ours = { job: "simulate", ...request, plays: plays * OUR_SCALE, seed, workers };
      round.push(rate(await evaluate(timeRequests, { requests: [ours] }), ours.plays));
    }
    rounds.push(round);
  }
  const timed = rounds.slice(1);
  const gains = workerCounts.map((_, side) => median(timed.map((it) => it[side + 1] / it[side])));
  return { perSecond: median(timed.map((round) => round[1])), gains, check };
}

/** @param {import("./measuring.js").Page} page */
export async function simulation(page) {
  const numba = [0, 1, 2].map(() => python("benches/peers/compiled.py", "0.3"));
  const rows = [];
  for (const job of JOBS) {
    const { perSecond, gains, check } = await race(
      (run, given) => page.evaluate(run, given),
      job,
      [1, 2],
    );
    const compiled = numba.flatMap((run) => run[job.peer] ?? []);
    for (const { mean, per_second } of compiled) check(mean, per_second * 0.3);
    const overNumba = perSecond / median(compiled.map((run) => run.per_second));
    const ratios = [gains[0], overNumba, gains[1]];
    const shown = ratios.map((ratio) => (Number.isNaN(ratio) ? "" : `${figure(ratio)}×`));
    rows.push([job.name, figure(perSecond / 1e6), ...shown]);
  }
  printTable(
    [
      "Job",
      "Million plays a second",
      "Against plain.js",
      "Against numba",
      "Two workers against one",
    ],
    rows,
  );
}

/**
 * Exact analysis cannot reach all of these, so each side is checked against the other.
 * @param {import("./measuring.js").Page} page
 */
export async function largeGames(page) {
  const SPREAD = 4;
  const rows = [];
  for (const { name, peer, plays, ours, request } of LARGE_JOBS) {
    const [rates, ratios] = /** @type {number[][]} */ ([[], []]);
    for (let seed = 0; seed <= LARGE_ROUNDS; seed++) {
      // Another game in between makes the worker build its table afresh.
      const other = { job: "simulate", game: "three-dice", plays: 1, workers: 1 };
      await page.evaluate(timeRequests, { requests: [other] });
      const requests = [{ job: "simulate", ...request, plays: ours, seed, workers: 1 }];
      const own = await page.evaluate(timeRequests, { requests });
      const theirs = await page.evaluate(timePeer, { source, peer, plays });
      const error = (peer === "poker" ? SPREAD : 1) * Math.sqrt(1 / plays + 1 / ours);
      expectAgreement(name, own.means[0], theirs.means[0], STANDARD_ERRORS * error);
      rates.push(ours / own.seconds);
      ratios.push(ours / own.seconds / (plays / theirs.seconds));
    }
    rows.push([name, figure(median(rates.slice(1)) / 1e6), `${figure(median(ratios.slice(1)))}×`]);
  }
  printTable(["Job", "Million plays a second", "Against large.js"], rows);
}

/** @param {string} url */
export async function otherBrowsers(url) {
  /** @type {string[][]} */
  const rows = [];
  for (const [name, inBrowser] of Object.entries({ Firefox: inFirefox, WebKit: inWebKit })) {
    await inBrowser(async (driver) => {
      await driver.get(url);
      /** @type {Evaluate} */
      const evaluate = (run, given) =>
        driver.executeAsyncScript(
          `window.eval(arguments[0])(arguments[1]).then(arguments[2])`,
          `(${run})`,
          given,
        );
      const ratios = [];
      for (const job of JOBS.slice(0, BUILT_IN)) {
        ratios.push(...(await race(evaluate, job, [1])).gains);
      }
      const version = (await driver.getCapabilities()).getBrowserVersion();
      const shown = [...ratios, geometricMean(ratios)].map((ratio) => `${figure(ratio)}×`);
      rows.push([`${name} ${version}`, ...shown]);
    });
  }
  printTable(
    ["Against plain.js in", "Three dice", "Klackers", "Snake Eyes", "Prize draw", "Geometric mean"],
    rows,
  );
}
