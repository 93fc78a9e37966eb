// Tells the server how far this seat has read: at once after a lull, then at most every few seconds.
const PAUSE_MS = 5_000;
export const WHOLE_LOG = "0";

const { csrf } = document.getElementById("reader-parts").dataset; // None while the GM borrows this seat's view.
const reached = new Map();
const unsent = new Set();
let sending = Promise.resolve();
let timer = null;

function send(scene) {
  const body = new URLSearchParams({ scene, seq: reached.get(scene), csrfmiddlewaretoken: csrf });
  unsent.delete(scene);
  return fetch(`${document.body.dataset.path}bookmark`, { method: "POST", body, keepalive: true }).catch(() =>
    unsent.add(scene),
  );
}

/** Settles when the server knows all that was read here. */
export function flush() {
  sending = Promise.all([sending, ...[...unsent].map(send)]).then(() => {});
  return sending;
}

function pace() {
  timer = unsent.size ? setTimeout(pace, PAUSE_MS) : null;
  flush();
}

export function readThrough(scene, seq) {
  if (!csrf || seq <= (reached.get(scene) ?? 0)) return;
  reached.set(scene, seq);
  unsent.add(scene);
  if (!timer) pace();
}

addEventListener("pagehide", flush);
document.addEventListener("visibilitychange", flush);
