// In a SCORM 1.2 package: opens the link that the package was made with, and tells the course site
// how far the student has got. Where no course site answers, the app runs as it does anywhere.
"use strict";
{
  const link = document.querySelector("meta[name=chancelab-link]")?.getAttribute("content");
  if (link && !location.hash.includes("?")) {
    const [route, query] = link.split("?");
    location.replace(`${location.hash || route}?${query}`);
  }

  /**
   * The course site's runtime, in this window or one around it.
   * @param {any} view
   * @returns {ScormRuntime | undefined}
   */
  const runtimeFrom = (view) => {
    if (!view) return undefined;
    try {
      if (typeof view.API?.LMSInitialize === "function") return view.API;
    } catch {
      // A page of another origin, which may itself be inside the course site's.
    }
    return view.parent === view ? undefined : runtimeFrom(view.parent);
  };

  let runtime = link ? (runtimeFrom(window) ?? runtimeFrom(top?.opener)) : undefined;

  /** @param {(runtime: ScormRuntime) => unknown} call */
  const ask = (call) => {
    try {
      return runtime ? String(call(runtime) ?? "") : "";
    } catch (error) {
      console.info(error);
      return "";
    }
  };
  const get = (/** @type {string} */ name) => ask((it) => it.LMSGetValue(name));
  /** @param {Record<string, string>} values */
  const send = (values) => {
    for (const [name, value] of Object.entries(values)) ask((it) => it.LMSSetValue(name, value));
    ask((it) => it.LMSCommit(""));
  };

  if (ask((it) => it.LMSInitialize("")) !== "true") runtime = undefined;
  const learner = get("cmi.core.student_id");
  const isComplete = () => ["completed", "passed"].includes(get("cmi.core.lesson_status"));
  // Suspending has the site return to this attempt, and not begin another.
  send({
    "cmi.core.exit": "suspend",
    ...(isComplete() ? {} : { "cmi.core.lesson_status": "incomplete" }),
  });

  /** @type {typeof chancelabCourse.report} */
  const report = (done, all) => {
    const percent = Math.floor((100 * done) / all);
    // The work is in one browser, so opening the package in another must not undo its progress.
    if (!(percent > Number(get("cmi.core.score.raw")))) return;
    send({
      "cmi.core.score.min": "0",
      "cmi.core.score.max": "100",
      "cmi.core.score.raw": String(percent),
      "cmi.core.lesson_location": `${done}/${all}`,
      ...(done === all ? { "cmi.core.lesson_status": "completed" } : {}),
    });
  };

  /** @type {typeof chancelabCourse.visit} */
  const visit = (part, all) => {
    const seen = get("cmi.suspend_data").split(" ").filter(Boolean);
    if (seen.includes(part)) return;
    send({ "cmi.suspend_data": [...seen, part].join(" ") });
    report(Math.min(seen.length + 1, all), all);
  };

  if (runtime) {
    addEventListener("pagehide", () => {
      send({ "cmi.core.session_time": new Date(performance.now()).toISOString().slice(11, 19) });
      ask((it) => it.LMSFinish(""));
      runtime = undefined;
    });
  }

  window.chancelabCourse = { learner: () => learner, isListening: () => !!runtime, report, visit };
}
