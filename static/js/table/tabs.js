// A narrow window shows one section at a time, with the newest roll and the unread count in reach.
import { bus } from "./socket.js";

const page = document.body.dataset;
const latest = document.getElementById("latest");
const narrow = matchMedia("(max-width: 899px)");
const LATEST_MS = 9_000;
const GLANCE_MS = 3_000; // when it may be covering a prompt
let unread = 0;
let shownAt = 0;
let timer;

function hideLatestAfter(milliseconds) {
  clearTimeout(timer);
  timer = setTimeout(() => latest.replaceChildren(), shownAt + milliseconds - performance.now());
}

function dress() {
  document.querySelector(".journal").role = page.tab === "log" && narrow.matches ? "main" : null;
  document.querySelector(".party").role = page.tab === "party" && narrow.matches ? "main" : null;
  for (const tab of document.querySelectorAll("button[data-tab]"))
    tab.ariaCurrent = tab.dataset.tab === page.tab ? "page" : null;
  Object.assign(document.getElementById("unread"), { textContent: unread, hidden: !unread });
}

document.addEventListener("click", ({ target }) => {
  latest.replaceChildren();
  const tab = target.closest("button[data-tab]");
  if (!tab) return;
  page.tab = tab.dataset.tab;
  if (page.tab === "log") unread = 0;
  dress();
});

bus.on("entry", (entry) => {
  if (entry.offsetParent || page.tab === "log" || !narrow.matches) return;
  unread += 1;
  dress();
  // It covers the top of the screen, so it is only for a roll, or for talk when nothing waits for an answer.
  const waitedFor = "waitedFor" in page;
  const rolls = [...entry.querySelectorAll(".roll-card")].slice(-2);
  const cards = rolls.length || waitedFor ? rolls : [...entry.querySelectorAll(".said, .page-shared")].slice(0, 1);
  if (!cards.length) return;
  latest.replaceChildren(...cards.map((card) => card.cloneNode(true)));
  for (const part of latest.querySelectorAll("[id], button:not(.inline-roll), form")) part.remove();
  shownAt = performance.now();
  hideLatestAfter(waitedFor ? GLANCE_MS : LATEST_MS);
});

bus.on("called", () => hideLatestAfter(GLANCE_MS));
bus.on("drawn", dress);
narrow.addEventListener("change", dress);
