// Holds one tool, and works it by mouse, finger or keyboard. The keyboard's pointer is the centre of the view.
import { lengthOf } from "./shapes.js";
import { movable } from "./tokens.js";
import { STROKES, TAPS } from "./tools.js";

const TAP_SLOP = 6;
const HINTS = { place: "Pick where it stands.", blast: "Pick the centre of the blast." };

export class Hand {
  constructor(board) {
    const { root, viewport } = board;
    this.board = board;
    this.tool = this.resting = root.closest("[data-blast]") ? "blast" : "move";
    root.addEventListener("click", ({ target, detail }) => {
      const tool = target.closest("button[data-tool]")?.dataset.tool;
      if (!tool) return;
      this.take(tool === this.tool ? this.resting : tool);
      if (!detail) viewport.focus();
    });
    root.addEventListener("change", ({ target }) => {
      if (target.matches("[data-tray]")) this.take(target.value ? "place" : this.resting, target.value);
    });
    viewport.addEventListener("pointerdown", (event) => this.press(event));
    viewport.addEventListener("pointermove", (event) => {
      if (event.pointerId === this.pressed?.pointerId) this.stroke?.move(board.camera.pointOf(event));
    });
    viewport.addEventListener("pointerup", (event) => this.release(event));
    viewport.addEventListener("pointercancel", () => this.cancel());
    viewport.addEventListener("keydown", (event) => this.key(event));
  }

  get busy() {
    return Boolean(this.stroke);
  }

  take(tool, placing = "") {
    this.cancel();
    this.board.marks.removeRuler();
    Object.assign(this, { tool, placing });
    this.dress();
  }

  dress() {
    const { root } = this.board;
    root.dataset.holding = this.tool;
    for (const button of root.querySelectorAll("button[data-tool]"))
      button.ariaPressed = button.dataset.tool === this.tool;
    const tray = root.querySelector("[data-tray]");
    if (tray) tray.value = this.placing ?? "";
    const hint = HINTS[this.tool] ?? root.querySelector(`[data-tool="${this.tool}"]`)?.dataset.hint;
    this.say(hint || root.querySelector(".map-fog").dataset.notice || "");
  }

  say(words) {
    const line = this.board.root.querySelector(".map-hint [role=status]");
    if (line.textContent !== words) line.textContent = words;
  }

  press(event) {
    this.cancel();
    if (!event.isPrimary || event.button) return;
    const { camera, tokens, viewport } = this.board;
    const point = camera.pointOf(event);
    const token = this.tool === "move" && event.target.closest(".token");
    this.pressed = event;
    this.stroke = token && movable(token) ? tokens.drag(token, point) : STROKES[this.tool]?.(this.board, point);
    if (this.stroke) viewport.setPointerCapture(event.pointerId);
  }

  release(event) {
    const { pressed } = this;
    if (event.pointerId !== pressed?.pointerId) return;
    this.pressed = null;
    const [start, end] = [pressed, event].map(({ clientX, clientY }) => [clientX, clientY]);
    if (this.stroke) this.finish(event);
    else if (lengthOf(start, end) < TAP_SLOP) this.tap(event);
  }

  tap(where) {
    const pile = document.elementsFromPoint(where.clientX, where.clientY);
    const under = (selector) => pile.map((element) => element.closest(selector)).find(Boolean);
    TAPS[this.tool]?.(this.board, this.board.camera.pointOf(where), under);
  }

  finish(event) {
    const { stroke } = this;
    this.stroke = null;
    stroke.end(event);
  }

  cancel() {
    this.stroke?.cancel();
    this.stroke = this.pressed = null;
  }

  key(event) {
    const { viewport, camera } = this.board;
    if (event.key === "Escape" && (this.stroke || this.tool !== this.resting)) {
      event.preventDefault();
      return this.take(this.stroke ? this.tool : this.resting);
    }
    if (event.key !== "Enter" || event.target !== viewport || event.repeat) return;
    event.preventDefault();
    if (this.stroke) return this.finish(event);
    this.stroke = STROKES[this.tool]?.(this.board, camera.centre);
    const { left, top, width, height } = viewport.getBoundingClientRect();
    if (!this.stroke) this.tap({ clientX: left + width / 2, clientY: top + height / 2 });
  }

  moved() {
    if (!this.pressed) this.stroke?.move(this.board.camera.centre);
  }
}
