// Exact analysis in the browser, beside Icepool on CPython.
import {
  REPEATS,
  expectAgreement,
  figure,
  geometricMean,
  median,
  printTable,
  python,
  read,
  timeRequests,
} from "./measuring.js";

const GAMES = [
  "benches/games/hundred-dice",
  "benches/games/best-three",
  "www/games/poker-hand",
  "www/games/duck-pond",
  "www/games/keno-4",
  "www/games/craps-pass",
  "tests/cases/large-games/twenty-one",
];
/** A browser's clock is too coarse for one. */
const RUNS_PER_TIMING = 10;

/** @param {import("./measuring.js").Page} page */
export async function exact(page) {
  const rows = [];
  const ratios = [];
  for (const path of GAMES) {
    const name = path.slice(path.lastIndexOf("/") + 1);
    const [ours, theirs] = /** @type {number[][]} */ ([[], []]);
    for (let repeat = 0; repeat < REPEATS; repeat++) {
      // A comment of its own makes each a new game, so that nothing is answered from memory.
      const runs = name === "twenty-one" ? 1 : RUNS_PER_TIMING;
      const requests = Array.from({ length: runs }, (_, run) => ({
        job: "exact",
        rules: `${read(`${path}.game`)}# run ${repeat}.${run}\n`,
      }));
      const { seconds, means } = await page.evaluate(timeRequests, { requests });
      const peer = python("benches/exact_peer.py", name);
      expectAgreement(name, means[0], peer.mean, 1e-12);
      ours.push(seconds / runs);
      theirs.push(peer.seconds);
    }
    const [time, peerTime] = [median(ours), median(theirs)];
    ratios.push(peerTime / time);
    rows.push([
      `\`${name}\``,
      figure(time * 1e3),
      figure(peerTime * 1e3),
      `${figure(peerTime / time)}×`,
    ]);
  }
  rows.push(["Geometric mean", "", "", `${figure(geometricMean(ratios))}×`]);
  printTable(["Game", "Chance Lab (ms)", "Icepool (ms)", "Ratio"], rows);
}

/** @param {import("./measuring.js").Page} page */
export async function reach(page) {
  const folder = "tests/cases/large-games";
  /** @type {{ command: string, mean?: number | string, or_refused?: boolean }[]} */
  const cases = JSON.parse(read(`${folder}/expected.json`));
  const games = cases.flatMap(({ command, mean, or_refused }) => {
    if (mean === undefined || or_refused) return [];
    const [top, bottom = 1] = String(mean).split("/").map(Number);
    return [{ path: `${folder}/${command.split(" ")[1]}`, mean: top / bottom, set: {} }];
  });
  games.push({ path: "www/games/farkle-turn.game", mean: 446.571440343728, set: {} });
  // Neller and Presser's figure, in "Optimal Play of the Dice Game Pig" (2004), is 53.06%.
  games.push({ path: "www/games/pig-duel.game", mean: 0.5306, set: { goal: "100" } });
  await page.evaluate(timeRequests, { requests: [{ job: "exact", game: "three-dice" }] });
  const rows = [];
  for (const { path, mean, set } of games) {
    const { seconds, means } = await page.evaluate(timeRequests, {
      requests: [{ job: "exact", rules: read(path), set }],
    });
    expectAgreement(path, means[0], mean, "goal" in set ? 5e-5 : 1e-9 * Math.abs(mean));
    rows.push([`\`${path.slice(path.lastIndexOf("/") + 1)}\``, figure(seconds)]);
  }
  printTable(["Game", "Seconds"], rows);
}
