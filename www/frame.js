// Inside a frame, tells the host page how tall the content is, and the styles which part is in view.
"use strict";
if (parent !== window) {
  document.documentElement.classList.add("framed");

  const report = () => {
    // A frame in a closed tab or accordion has no layout; the observer fires again once it opens.
    if (innerWidth === 0) return;
    const height = Math.ceil(document.documentElement.getBoundingClientRect().height);
    if (height === 0) return;
    // The first is for embed.js, the second for Canvas. A height is no secret, so any host may hear.
    for (const subject of ["chancelab.height", "lti.frameResize"]) {
      parent.postMessage({ subject, height }, "*");
    }
  };

  new ResizeObserver(report).observe(document.documentElement);

  // A frame as tall as its content is mostly out of view, and dialogs belong in the part that is not.
  const LEAST_SEEN = 400;
  const FLOATING = "dialog, .removal, .host-toast, .saving-notices";
  let seen = { top: 0, bottom: Infinity };
  /** @param {{ top: number, bottom: number }} part */
  const see = (part) => {
    const height = Math.min(Math.max(part.bottom - part.top, LEAST_SEEN), innerHeight);
    const top = Math.max(Math.min(part.top, innerHeight - height), 0);
    seen = { top, bottom: top + height };
    const { style } = document.documentElement;
    style.setProperty("--above", `${top}px`);
    style.setProperty("--below", `max(0px, 100vh - ${seen.bottom}px)`);
  };

  // The host's scrolling cannot be heard from here, but a new observation tells where it has got to.
  const observer = new IntersectionObserver((entries) => {
    for (const entry of entries) if (entry.isIntersecting) see(entry.intersectionRect);
  });
  /** @param {Event} [event] */
  const look = (event) => {
    // What is being used must not move.
    if (event?.target instanceof Element && event.target.closest(FLOATING)) return;
    if (event instanceof MouseEvent && (event.y < seen.top || event.y > seen.bottom)) {
      see({ top: event.y - LEAST_SEEN / 2, bottom: event.y + LEAST_SEEN / 2 });
    }
    observer.disconnect();
    observer.observe(document.documentElement);
  };
  for (const type of ["pointerdown", "keydown", "focusin", "resize"]) {
    addEventListener(type, look, true);
  }
  look();

  // The one thing that a host may ask, in case its script starts after the frame.
  addEventListener("message", ({ source, data }) => {
    if (source === parent && data?.subject === "chancelab.measure") report();
  });
}
