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
/** @typedef {{ name: string, peer: string, request: object, fixed?: number }} LargeJob */
/** @type {(file: string, peer: string, strategy?: string) => LargeJob} */
const designed = (file, peer, strategy) => ({
  name: `\`${file.split("/").at(-1)}\``,
  peer,
  request: { rules: read(`${file}.game`), strategy },
});
/** @type {LargeJob[]} Games beyond an ordinary table. */
const LARGE_JOBS = [
  {
    name: "Snake Eyes match, `score:19` against `score:25`",
    peer: "match",
    // A shorter run would not repay its table.
    fixed: 5e6,
    request: {
      game: "snake-eyes",
      result: "win",
      strategy: "score:19",
      set: { opponent: "score:25" },
    },
  },
  designed("benches/games/card-duel", "cardDuel"),
  designed("benches/games/roulette-night", "rouletteNight"),
  designed("tests/cases/large-games/twenty-one", "twentyOne"),
  designed("benches/games/horse-race", "horseRace"),
  designed("benches/games/snap", "snap"),
  designed("www/games/poker-hand", "poker"),
  designed("benches/games/draw-poker", "drawPoker", "faces"),
  designed("benches/games/sticker-album", "stickerAlbum"),
  designed("benches/games/growing-urn", "growingUrn"),
  designed("benches/games/four-ladders", "fourLadders"),
  designed("benches/games/stud-poker", "studPoker", "pair or king"),
  designed("benches/games/matching-hands", "matchingHands"),
  designed("benches/games/yacht", "yacht", "fives and sixes"),
  designed("tests/cases/large-games/hidden-three-cards", "threeHiddenCards"),
];
/** How long each side of a large game runs. */
const SECONDS = { ours: 2, theirs: 0.4 };
const LARGE_ROUNDS = 3;
const BUILT_IN = 4;
/** We play this many times as often, so that both sides run for about as long. */
const OUR_SCALE = 15;
/** On a shared machine, a core's speed can change by half from one second to the next. */
const ROUNDS = 21;
const STANDARD_ERRORS = 6;
const source = ["plain", "large", "varied"]
  .map((name) => read(`benches/peers/${name}.js`))
  .join("\n");

/**
 * Runs in the page: one timed run of the peer. Its worker is kept, so that it stays optimised.
 * @param {{ source: string, peer: string, plays: number }} job
 * @returns {Promise<import("./measuring.js").Timing>}
 */
function timePeer({ source, peer, plays }) {
  const timed = `onmessage = ({ data: [peer, plays] }) => {
    const start = performance.now();
    const means = [{ ...plain, ...large, ...varied }[peer](plays)];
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
 * Runs in the page: one run on one worker, which has to compile the game afresh.
 * @param {object} request
 */
async function timeAfresh(request) {
  await chancelab.run({ job: "simulate", game: "three-dice", plays: 1, workers: 1 });
  const start = performance.now();
  const { mean, plays, distribution } = await chancelab.run({
    job: "simulate",
    workers: 1,
    ...request,
  });
  const seconds = (performance.now() - start) / 1000;
  let variance = 0;
  for (const { value, count } of distribution) variance += ((value - mean) ** 2 * count) / plays;
  return { seconds, mean, variance };
}

/**
 * The number of plays that take about so long. Runs grow until one nearly does, since a short one
 * may be all solving.
 * @param {number} wanted
 * @param {(plays: number) => Promise<{ seconds: number }>} time
 */
async function playsFor(wanted, time) {
  for (let plays = 1e5; ;) {
    const growth = wanted / (await time(plays)).seconds;
    plays = Math.round(plays * growth);
    if (growth < 1.2) return plays;
  }
}

/**
 * Exact analysis cannot reach all of these, so each side is checked against the other.
 * @param {import("./measuring.js").Page} page
 */
export async function largeGames(page) {
  const rows = [];
  for (const { name, peer, request, fixed } of LARGE_JOBS) {
    /** @type {(plays: number, seed?: number) => ReturnType<typeof timeAfresh>} */
    const timeOurs = (plays, seed = 0) => page.evaluate(timeAfresh, { ...request, plays, seed });
    /** @param {number} plays */
    const timeTheirs = (plays) => page.evaluate(timePeer, { source, peer, plays });
    const ours = fixed ?? (await playsFor(SECONDS.ours, timeOurs));
    const plays = await playsFor(SECONDS.theirs, timeTheirs);
    const [rates, ratios] = /** @type {number[][]} */ ([[], []]);
    for (let seed = 1; seed <= LARGE_ROUNDS; seed++) {
      const [own, theirs] = [await timeOurs(ours, seed), await timeTheirs(plays)];
      const error = Math.sqrt(own.variance * (1 / plays + 1 / ours));
      expectAgreement(name, own.mean, theirs.means[0], STANDARD_ERRORS * error);
      rates.push(ours / own.seconds);
      ratios.push(ours / own.seconds / (plays / theirs.seconds));
    }
    rows.push([name, figure(median(rates) / 1e6), `${figure(median(ratios))}×`]);
  }
  printTable(["Job", "Million plays a second", "Against JavaScript"], rows);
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
