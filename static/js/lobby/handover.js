// At a tunnel's temporary address, stores what brings this browser back to its seat at the next one.
import { csrfToken } from "../csrf.js";
import { bus } from "../table/socket.js";

const page = document.body.dataset;
let wasSealed = true;

async function storeKey() {
  await navigator.serviceWorker.register("/handover/worker.js");
  const answer = await fetch(`${page.path}handover`, { method: "POST", headers: { "X-CSRFToken": csrfToken() } });
  if (answer.status !== 200) return;
  const { seat, key } = await answer.json();
  await (await caches.open("handover")).put(`/handover/${seat}`, new Response(key));
  page.handover = "ready";
}

/** A sealed seat gets its key once it is confirmed. */
function storeKeyOnce() {
  const isSealed = Boolean(document.querySelector("[data-sealed]"));
  // A private window may refuse. Its player returns by their seat link.
  if (wasSealed && !isSealed) storeKey().catch(() => null);
  wasSealed = isSealed;
}

if (location.protocol === "https:") {
  storeKeyOnce();
  bus.on("drawn", storeKeyOnce);
}
