// "Since you were away", and the line in the log where reading stopped.
import { parse } from "../table/panels.js";
import { bus } from "../table/socket.js";
import { flush, readThrough, WHOLE_LOG } from "./bookmarks.js";

const FEW = 5; // On a first visit, or after a glance at another tab, the line is enough for this many.
const page = document.body.dataset;
const log = document.getElementById("log");
const scroller = document.getElementById("log-scroller");
const line = Object.assign(document.createElement("p"), { className: "unread-line", textContent: "Unread" });

let summary = null;
let first = null;
let caughtUp = false; // Nothing is marked as read until the line has been on the screen.
let onScreen = false;
let looks = 0;
let returning = true;

const watching = () => onScreen && !document.hidden && !log.dataset.topic;

function markRead() {
  if (!caughtUp || !watching()) return;
  const last = log.querySelector(":scope > .entry:last-child");
  if (last) readThrough(WHOLE_LOG, Number(last.dataset.seq));
  delete page.unread;
}

const lines = new IntersectionObserver((changes) => {
  caughtUp ||= changes.at(-1).isIntersecting && watching();
  markRead();
});

function drawLine() {
  const entry = first && document.getElementById(`entry-${first}`);
  if (!entry) line.remove();
  else if (entry.previousElementSibling !== line) entry.before(line);
}

async function look() {
  const mine = ++looks;
  caughtUp = false;
  lines.disconnect();
  await flush();
  const response = await fetch(`${page.path}unread`).catch(() => null);
  const html = response?.status === 200 ? await response.text().catch(() => "") : "";
  if (mine !== looks || !(html || response?.status === 204)) return;
  summary?.remove();
  summary = html ? parse(html) : null;
  first = summary?.dataset.first;
  caughtUp = !summary;
  document.body.toggleAttribute("data-unread", !caughtUp);
  const wasAway = returning && summary && !("firstVisit" in summary.dataset);
  if (wasAway || Number(summary?.dataset.count) > FEW) scroller.before(summary);
  returning &&= !watching();
  drawLine();
  lines.observe(line);
  markRead();
}

const lookIfWatching = () => watching() && "connected" in page && look();

new IntersectionObserver((changes) => {
  onScreen = changes.at(-1).isIntersecting;
  lookIfWatching();
}).observe(scroller);
document.addEventListener("visibilitychange", lookIfWatching);
document.getElementById("log-filter").addEventListener("change", lookIfWatching);
bus.on("welcome", look);
bus.on("entry", markRead);
bus.on("drawn", drawLine);
bus.on("answered", () => caughtUp && !summary?.contains(document.activeElement) && summary?.remove());

document.addEventListener("click", ({ target }) => {
  if (!target.closest("[data-mark-read]")) return;
  readThrough(WHOLE_LOG, Number(page.seq));
  look();
  scroller.focus();
});
