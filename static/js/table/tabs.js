// A narrow window shows one section at a time, with the unread count in reach.
import { bus } from "./socket.js";

const page = document.body.dataset;
const narrow = matchMedia("(max-width: 899px)");
let unread = 0;

function dress() {
  document.querySelector(".journal").role = page.tab === "log" && narrow.matches ? "main" : null;
  document.querySelector(".party").role = page.tab === "party" && narrow.matches ? "main" : null;
  for (const tab of document.querySelectorAll("button[data-tab]"))
    tab.ariaCurrent = tab.dataset.tab === page.tab ? "page" : null;
  Object.assign(document.getElementById("unread"), { textContent: unread > 99 ? "99+" : unread, hidden: !unread });
}

document.addEventListener("click", ({ target }) => {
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
  bus.emit("unseen", entry);
});

bus.on("drawn", dress);
narrow.addEventListener("change", dress);
