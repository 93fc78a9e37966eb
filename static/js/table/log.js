// The log: new and revised entries, its filter, and times in the reader's own zone.
import { parse, settle } from "./panels.js";
import { bus } from "./socket.js";

const log = document.getElementById("log");
const page = document.body.dataset;
let arrivedMeanwhile = null;

function put(seq, html, { onlyIfShown = false } = {}) {
  const old = document.getElementById(`entry-${seq}`);
  arrivedMeanwhile?.push([seq, html, { onlyIfShown }]);
  if (!old && onlyIfShown) return;
  const entry = parse(html);
  if (old) old.replaceWith(entry);
  else log.append(entry);
  settle(entry);
  return entry;
}

async function fetchLog() {
  const arrived = [];
  arrivedMeanwhile = arrived;
  const address = `${page.path}log?before=${Number(page.seq) + 1}&topic=${log.dataset.topic ?? ""}`;
  try {
    await htmx.ajax("GET", address, { target: log, source: log });
  } catch {
    return setTimeout(fetchLog, 3_000);
  }
  if (arrivedMeanwhile === arrived) arrivedMeanwhile = null;
  for (const each of arrived.splice(0)) put(...each);
}

bus.on("entries", (entries) => {
  for (const [seq, html] of entries) {
    const entry = put(seq, html);
    entry.classList.add("fresh");
    bus.emit("entry", entry);
  }
});
bus.on("revised", (entries) => {
  for (const [seq, html] of entries) put(seq, html, { onlyIfShown: true });
});
bus.on("fetch_log", fetchLog);

// A seat that has just been confirmed may read whispers that its log was drawn without.
const isSealed = () => Boolean(document.querySelector("[data-sealed]"));
let wasSealed = isSealed();
bus.on("drawn", () => {
  if (wasSealed && !isSealed()) setTimeout(fetchLog);
  wasSealed = isSealed();
});

log.addEventListener("htmx:afterSettle", () => settle(log));

document.getElementById("log-filter").addEventListener("change", ({ target }) => {
  log.dataset.topic = target.value;
  fetchLog();
});

const clock = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });
const calendar = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

bus.on("drawn", (root) => {
  for (const time of root.querySelectorAll("time:empty")) {
    const at = new Date(time.dateTime);
    time.textContent = (at.toDateString() === new Date().toDateString() ? clock : calendar).format(at);
  }
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-reveal]");
  if (!button) return;
  button.nextElementSibling.hidden = !button.nextElementSibling.hidden;
  button.ariaExpanded = String(!button.nextElementSibling.hidden);
});
