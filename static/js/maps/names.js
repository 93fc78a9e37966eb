// Shows one token's name at a time, so that names never pile up: the one pointed at, else focused, else tapped.
import { bus } from "../table/socket.js";

let pointedAt = null;

function mark(className, token) {
  for (const old of document.querySelectorAll(`.token.${className}`))
    if (old !== token) old.classList.remove(className);
  token?.classList.add(className);
}

function tappedToken() {
  const [map, character] = document.querySelector("dialog.token-card")?.dataset.panel.split("/").slice(-2) ?? [];
  return map && [...document.querySelectorAll(`[data-map="${map}"] .token[data-character="${character}"]`)].at(-1);
}

/** Call it after a token is redrawn, too. */
export function showName() {
  const tapped = tappedToken();
  const focused = document.activeElement?.matches(".token:focus-visible") ? document.activeElement : null;
  mark("tapped", tapped);
  mark("named", (pointedAt?.isConnected && pointedAt) || focused || tapped);
}

document.addEventListener("pointerover", ({ target, pointerType }) => {
  const token = pointerType === "touch" ? null : target.closest(".token");
  if (token === pointedAt) return;
  pointedAt = token;
  showName();
});
for (const type of ["focusin", "focusout"])
  document.addEventListener(type, ({ target }) => target.matches(".token") && showName());
bus.on("dialogs", showName);
