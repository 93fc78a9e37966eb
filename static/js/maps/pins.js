// Places pins and opens them. A GM moves one by a drag or the arrow keys.
import { issue } from "../table/commands.js";
import { show } from "../table/dialogs.js";
import { ARROWS, savedPoint } from "./moves.js";
import { lengthOf, offset, shifted } from "./shapes.js";

const SLOP = 5;
const isGm = document.body.dataset.role === "gm";

const put = (pin, [x, y]) => pin.style.setProperty("translate", `${x}px ${y}px`);
const save = (pin, [x, y]) => issue("move_pin", { pin: pin.dataset.pin, x, y });

export const openPin = (pin) => show(`maps/dialogs/pin/${pin.dataset.pin}`);

export function placePins(root) {
  for (const pin of root.querySelectorAll(".map-pin")) put(pin, savedPoint(pin));
}

export function listenToPins(board) {
  board.plane.addEventListener("click", ({ target, detail }) => {
    if (!detail && target.matches(".map-pin")) openPin(target);
  });
  board.plane.addEventListener("focusin", ({ target }) => {
    if (target.matches(".map-pin:focus-visible")) board.camera.reveal(savedPoint(target));
  });
  board.plane.addEventListener("keydown", (event) => {
    const { target, key } = event;
    if (!isGm || !ARROWS[key] || !target.matches(".map-pin")) return;
    event.preventDefault();
    event.stopPropagation();
    const stride = ARROWS[key].map((each) => Math.round((each * board.grid.cell) / 2));
    if (!event.repeat) save(target, shifted(savedPoint(target), stride));
  });
}

/** A stroke, or nothing for those who cannot move pins. */
export function dragPin(board, pin, grip) {
  let at;
  const stroke = {
    move(point) {
      if (!at && lengthOf(grip, point) * board.camera.scale < SLOP) return;
      at = shifted(savedPoint(pin), offset(grip, point));
      put(pin, at);
    },
    end: () => (at ? save(pin, at) : openPin(pin)),
    cancel: () => put(pin, savedPoint(pin)),
  };
  return isGm ? stroke : null;
}
