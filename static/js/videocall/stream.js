// The stream view: its panels, and the last few rolls.
import { parse } from "../table/panels.js";
import { bus, greeting } from "../table/socket.js";

const SHOWN = 6;
const log = document.getElementById("log");
greeting.stream = true;

// OBS 30 has no :has() to do this.
const markSplit = () => log.parentElement.classList.toggle("split", Boolean(document.querySelector(".stream-split")));
markSplit();
bus.on("drawn", markSplit);

bus.on("entries", (entries) => {
  for (const entry of entries.map(([, html]) => parse(html)).filter((each) => each.matches("[data-topics~=rolls]"))) {
    entry.classList.add("fresh");
    log.append(entry);
  }
  while (log.children.length > SHOWN) log.firstElementChild.remove();
});
bus.on("revised", (entries) => {
  for (const [seq, html] of entries) document.getElementById(`entry-${seq}`)?.replaceWith(parse(html));
});
bus.on("fetch_log", () => location.reload());
bus.on("connection", () => document.body.dataset.unseated && document.body.replaceChildren());
