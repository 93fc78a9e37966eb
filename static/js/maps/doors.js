// A tap opens or shuts a door. The GM's other choices are a right-click or a long press away.
import { issue } from "../table/commands.js";
import { show } from "../table/dialogs.js";
import { lengthOf } from "./shapes.js";

const TAP_SLOP = 6;
const LONG_PRESS_MS = 500;
const isGm = document.body.dataset.role === "gm";
let pressed;

const doorOf = ({ target }) => target.closest?.("[data-door]");

function use(door, wantsChoices) {
  const map = Number(door.closest("[data-map]").dataset.map);
  const [x, y] = JSON.parse(door.dataset.door);
  const state = { open: "shut", shut: "open" }[door.dataset.state];
  if (isGm && (wantsChoices || !state)) show(`maps/dialogs/gm/door/${map}/${x}/${y}`);
  else issue("set_door", { map, x, y, state });
}

// The camera swallows a finger's click, so a tap is told from a pan here.
addEventListener(
  "pointerdown",
  (event) => {
    pressed = event.isPrimary && !event.button && doorOf(event) ? event : null;
    if (pressed) event.stopPropagation();
  },
  { capture: true },
);

addEventListener("pointerup", (event) => {
  if (event.pointerId !== pressed?.pointerId) return;
  const moved = lengthOf([pressed.clientX, pressed.clientY], [event.clientX, event.clientY]);
  if (moved < TAP_SLOP && doorOf(event)) use(doorOf(event), event.timeStamp - pressed.timeStamp > LONG_PRESS_MS);
  pressed = null;
});

addEventListener("contextmenu", (event) => {
  if (!isGm || !doorOf(event)) return;
  event.preventDefault();
  pressed = null;
  use(doorOf(event), true);
});

addEventListener("keydown", (event) => {
  if (!["Enter", " "].includes(event.key) || event.repeat || !doorOf(event)) return;
  event.preventDefault();
  use(doorOf(event), event.shiftKey);
});
