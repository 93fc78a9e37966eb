// What shows on a map for a moment: pings, rulers, and a stroke that is still being made.
import { lengthOf, svg } from "./shapes.js";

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

  /** Gives the length in words. One's own stays until it is removed or measured again. */
  ruler(start, end, { seat, who, colour } = OWN) {
    const { cell, scale, unit } = this.board.grid;
    const length = (lengthOf(start, end) / cell) * scale;
    const words = `${unit === "ft" ? Math.round(length) : Number(length.toFixed(1))} ${unit}`;
    const label = svg("text", { x: end[0], y: end[1], dy: "-1em" }, who ? `${who}: ${words}` : words);
    const line = svg("path", { d: `M${start}L${end}` });
    this.show(`ruler ${seat}`, svg("g", { class: "map-ruler", "data-colour": colour }, line, label), {
      lasting: !seat,
    });
    return words;
  }

  removeRuler() {
    this.remove(`ruler ${OWN.seat}`);
  }
}
