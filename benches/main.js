// Runs the parts of the benchmark that scripts/bench names.
import { cpus } from "node:os";
import { chromium } from "@playwright/test";
import { launchOptions } from "../tests/browser/support/chromium.js";
import { serve } from "../tests/browser/support/server.js";
import { exact, reach } from "./exact.js";
import { motion } from "./motion.js";
import { responsiveness } from "./responsiveness.js";
import { largeGames, otherBrowsers, simulation } from "./simulation.js";
import { longStudy, studies } from "./studies.js";

/** @type {Record<string, (page: import("@playwright/test").Page) => Promise<void>>} */
const PARTS = {
  simulation,
  large: largeGames,
  exact,
  reach,
  studies,
  long: longStudy,
  page: responsiveness,
  motion,
  browsers: (page) => otherBrowsers(page.url()),
};

const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);
const unknown = wanted.find((part) => !Object.hasOwn(PARTS, part));
if (unknown) throw new Error(`No part "${unknown}": choose from ${Object.keys(PARTS).join(", ")}`);

const site = await serve();
const browser = await chromium.launch(launchOptions);
try {
  console.log(`${cpus().length} cores of ${cpus()[0].model}; Chromium ${browser.version()}`);
  for (const part of wanted) {
    const page = await browser.newPage({
      locale: "en-CA",
      serviceWorkers: "block",
      viewport: { width: 1366, height: 768 },
    });
    await page.goto(site.url);
    await PARTS[part](page);
    await page.close();
  }
} finally {
  await browser.close();
  site.close();
}
