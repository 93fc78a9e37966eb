// Makes a double tap count once, on every page. The second tap is known by its time and place, because by then the
// control may have been redrawn, or replaced by another.
const DOUBLE_TAP_MS = 500;
const FINGER_PX = 32;
const MOUSE_PX = 5;

/** Buttons that send something, or that change what is under the finger. */
const GUARDED =
  "button:is([data-command], [data-show], [data-close], [data-roll-tray]), form button:not([type=button])";
/** Buttons that are meant to be tapped several times in a row, such as a counter's. */
export const MULTI_TAP = "[data-multi-tap]";

let previous = null;
let tolerance = MOUSE_PX;

const multiTapLabel = (button) => button?.matches(MULTI_TAP) && (button.ariaLabel ?? button.textContent);

function isSecondTap(event, button) {
  if (!previous || event.timeStamp - previous.event.timeStamp > DOUBLE_TAP_MS) return false;
  if (previous.label && previous.label === multiTapLabel(button)) return false;
  if (button === previous.button) return true;
  const byPointer = event.detail > 0 && previous.event.detail > 0;
  const distance = Math.hypot(event.clientX - previous.event.clientX, event.clientY - previous.event.clientY);
  return byPointer && distance <= tolerance;
}

function onClick(event) {
  const button = event.target.closest(`${GUARDED}, ${MULTI_TAP}`);
  if (isSecondTap(event, button)) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else {
    previous = button && { event, button, label: multiTapLabel(button) };
  }
}

function onPointerDown({ pointerType }) {
  tolerance = pointerType === "mouse" ? MOUSE_PX : FINGER_PX;
}

/** Typing in between shows that the next press is a new one. */
function onTyping({ key }) {
  if (key !== "Enter" && key !== " ") previous = null;
}

addEventListener("click", onClick, true);
addEventListener("pointerdown", onPointerDown, true);
addEventListener("input", onTyping, true);
addEventListener("keydown", onTyping, true);
