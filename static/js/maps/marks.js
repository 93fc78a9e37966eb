// What shows on a map for a moment: pings, rulers, and a stroke that is still being made.
import { lengthAlong, rounded, svg } from "./shapes.js";

const LINGER_MS = 2_500;
const OWN = { seat: 0, who: "", colour: 5 };

export class Marks {
  shown = new Map();

  constructor(board) {
    this.board = board;
    this.sheet = svg("svg", { class: "map-layer", "aria-hidden": true });
    board.root.querySelector(".map-marks").append(this.sheet);
  }

  /** An em here is the same size on screen at any zoom. */
  moved() {
    this.sheet.style.fontSize = `${14 / this.board.camera.scale}px`;
  }

  show(key, shape, { lasting = false } = {}) {
    this.remove(key);
    this.shown.set(key, { shape, timer: lasting || setTimeout(() => this.remove(key), LINGER_MS) });
    this.sheet.append(shape);
  }

  remove(key) {
    const { shape, timer } = this.shown.get(key) ?? {};
    shape?.remove();
    if (timer !== true) clearTimeout(timer);
    this.shown.delete(key);
  }

  ping([x, y], { seat, who, colour } = OWN) {
    const parts = [svg("circle", { r: "1.6em" }), svg("text", { y: "-2em" }, who)];
    const attributes = { class: "map-ping", transform: `translate(${x} ${y})`, "data-colour": colour };
    this.show(`ping ${seat}`, svg("g", attributes, ...parts));
    if (who) document.getElementById("announcer").textContent = `${who} points at the map.`;
  }

  /** Someone else's. */
  ruler(start, end, { via, ...owner }) {
    this.measure([start, ...via, end], owner);
  }

  /** Draws a path, and gives its length in words. One's own stays until it is removed or measured again. */
  measure(path, { seat = OWN.seat, who, colour = OWN.colour, movement } = {}) {
    const { grid } = this.board;
    const length = rounded(grid, lengthAlong(grid, path) + (movement?.used ?? 0));
    const allowed = movement && rounded(grid, movement.allowed);
    const tooFar = movement && length > allowed;
    const words = `${length}${movement ? ` of ${allowed}` : ""} ${grid.unit}${tooFar ? ", too far" : ""}`;
    const [x, y] = path.at(-1);
    const parts = [
      svg("path", { d: `M${path.join("L")}` }),
      ...path.map(([cx, cy]) => svg("circle", { cx, cy, r: "0.3em" })),
      svg("text", { x, y: y - grid.cell / 2, dy: "-0.8em" }, who ? `${who}: ${words}` : words),
    ];
    const attributes = { class: `map-ruler${tooFar ? " too-far" : ""}`, "data-colour": colour };
    this.show(`ruler ${seat}`, svg("g", attributes, ...parts), { lasting: !seat });
    return words;
  }

  removeRuler() {
    this.remove(`ruler ${OWN.seat}`);
  }
}
