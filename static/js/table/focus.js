// Keeps the keyboard's place. When what has focus is redrawn or taken away, its successor gets it, or else its region.
const CONTROLS = "a, button, input, select, summary, textarea, [tabindex]";

const purposeOf = ({ dataset }) => [dataset.command, dataset.fields, dataset.show].join("");
const labelOf = (element) => element.matches("a, button, summary") && (element.ariaLabel ?? element.textContent);
// What a closed <details> holds may still have a box.
const FOLDED = "details:not([open]) > :not(summary)";
export const isShown = (element) => element.getClientRects().length > 0 && !element.closest(FOLDED);
const usable = (element) => element.isConnected && !element.disabled && isShown(element);

function placeOf(element) {
  const around = [];
  for (let parent = element.parentElement; parent; parent = parent.parentElement) around.push(parent);
  return { element, around, id: element.id, purpose: purposeOf(element), label: labelOf(element) };
}

let place = null;
export const currentPlace = () => place;

function* successors({ element, around, id, purpose, label, pressed }) {
  // A redraw can turn one button into another. Unless its own press did that, Enter must not find the other.
  if (pressed || purposeOf(element) === purpose) yield element;
  yield document.getElementById(id);
  const home = around.map((each) => (each.isConnected ? each : document.getElementById(each.id))).find(Boolean);
  const controls = [...home.querySelectorAll(CONTROLS)];
  if (purpose) yield* controls.filter((each) => purposeOf(each) === purpose);
  // Labels repeat from card to card, so one counts only while its own card is there.
  if (label && home.id === around.find((each) => each.matches(".panel, .entry"))?.id)
    yield* controls.filter((each) => labelOf(each) === label);
  yield* around.filter((each) => each.matches("dialog, [tabindex]"));
  yield* document.querySelectorAll("dialog[open], main, [role=main]");
}

export function returnTo(old) {
  if (!old) return;
  for (const each of successors(old)) {
    if (!each || !usable(each)) continue;
    each.focus({ preventScroll: true });
    if (document.activeElement !== each) continue; // behind a dialog
    const { selectionStart, selectionEnd } = old.element;
    if (each !== old.element && each.selectionStart != null) each.setSelectionRange(selectionStart, selectionEnd);
    place = { ...placeOf(each), pressed: old.pressed && each === old.element && each.hasAttribute("aria-busy") };
    return;
  }
}

document.addEventListener("focusin", ({ target }) => {
  place = placeOf(target);
});
document.addEventListener("pointerdown", ({ target }) => {
  if (!place?.element.contains(target)) place = null;
});
document.addEventListener("click", ({ target }) => {
  if (place?.element.contains(target)) place.pressed = true;
});

new MutationObserver(() => {
  if (!place) return;
  const { element, purpose } = place;
  const intact = document.activeElement === element && purposeOf(element) === purpose && usable(element);
  if (!intact) returnTo(place);
}).observe(document.body, { subtree: true, childList: true, attributeFilter: ["hidden", "disabled", "data-fields"] });
