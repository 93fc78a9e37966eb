// Places tokens, and carries them: under this hand, by the arrow keys, or after someone else's drag.
import { issue } from "../table/commands.js";
import { show } from "../table/dialogs.js";
import { Broadcast } from "./gestures.js";
import { lengthOf } from "./shapes.js";

const page = document.body.dataset;
const SEAT = page.path.split("/").at(-2);
const LET_GO_MS = 1_500;
const KEYS_PAUSE_MS = 350;
const SLOP = 5;
const LARGEST = 8;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const savedPoint = (token) => [Number(token.dataset.x), Number(token.dataset.y)];
const idOf = (token) => Number(token.dataset.character);

export const movable = (token) => page.role === "gm" || (page.role === "player" && token.dataset.seat === SEAT);

export class Tokens {
  /** By character, the tokens that are shown somewhere other than where they are saved. */
  lifted = new Map();

  constructor(board) {
    this.board = board;
    board.plane.addEventListener("keydown", (event) => this.step(event));
    board.plane.addEventListener("click", ({ target, detail }) => detail || this.open(target.closest(".token")));
    board.plane.addEventListener("focusin", ({ target }) => {
      if (target.matches(".token:focus-visible")) board.camera.reveal(savedPoint(target));
    });
  }

  find(character) {
    return this.board.plane.querySelector(`.token[data-character="${character}"]`);
  }

  open(token) {
    if (token) show(`maps/dialogs/token/${this.board.id}/${idOf(token)}`);
  }

  dress(drawn) {
    const faces = drawn.matches(":has(> .spot)") ? drawn.previousElementSibling : drawn;
    for (const token of faces.querySelectorAll(".token")) {
      Object.assign(token.dataset, token.parentElement.nextElementSibling.firstElementChild.dataset);
      const lifted = this.lifted.get(idOf(token));
      if (lifted?.from && lifted.from !== `${savedPoint(token)}`) this.lifted.delete(idOf(token));
      token.style.fontSize = `${token.dataset.size}em`;
      token.style.setProperty("--smallness", Math.round(2 * (LARGEST - token.dataset.size)));
      token.classList.toggle("movable", movable(token));
      this.place(token);
    }
  }

  pointOf(token) {
    return this.lifted.get(idOf(token))?.at ?? savedPoint(token);
  }

  place(token) {
    const [x, y] = this.pointOf(token);
    const lifted = this.lifted.get(idOf(token));
    token.style.translate = `${x}px ${y}px`;
    token.classList.toggle("lifted", Boolean(lifted));
    token.classList.toggle("in-hand", Boolean(lifted?.inHand));
  }

  lift(character, state) {
    clearTimeout(this.lifted.get(character)?.timer);
    if (state) this.lifted.set(character, state);
    else this.lifted.delete(character);
    const token = this.find(character);
    if (token) this.place(token);
  }

  follow({ character, at }) {
    const token = this.find(character);
    if (!token || this.lifted.get(character)?.inHand) return;
    const state = { at, from: `${savedPoint(token)}` };
    state.timer = setTimeout(() => this.lifted.get(character) === state && this.lift(character), LET_GO_MS);
    this.lift(character, state);
  }

  drop(character, [x, y], snap = true) {
    this.lift(character, { at: [x, y] });
    issue("move_token", { map: this.board.id, character, x, y, snap });
  }

  landed({ character, x, y }) {
    const lifted = this.lifted.get(character);
    if (lifted && !lifted.inHand && `${lifted.at}` === `${[x, y]}`) this.lift(character);
  }

  /** A stroke, as the tools make. One that goes nowhere is a tap. */
  drag(token, grip) {
    const { camera, marks, id: map } = this.board;
    const [character, origin] = [idOf(token), this.pointOf(token)];
    const broadcast = new Broadcast("drag_token", { map, character });
    const finish = () => {
      broadcast.stop();
      marks.removeRuler();
    };
    return {
      move: (point) => {
        if (!broadcast.at && lengthOf(grip, point) * camera.scale < SLOP) return;
        broadcast.at = origin.map((each, axis) => each + point[axis] - grip[axis]);
        this.lift(character, { at: broadcast.at, inHand: true });
        marks.ruler(origin, broadcast.at);
      },
      end: ({ altKey }) => {
        finish();
        if (broadcast.at) this.drop(character, broadcast.at, !altKey);
        else this.open(token);
      },
      cancel: () => {
        finish();
        this.lift(character);
      },
    };
  }

  /** A run of key presses is one move. */
  step(event) {
    const { target: token, key } = event;
    if (!ARROWS[key] || !token.matches(".token.movable")) return;
    event.preventDefault();
    event.stopPropagation();
    const { grid, width, height, camera } = this.board;
    const pitch = (shape) => (grid.shape === shape ? Math.sqrt(3) / 2 : 1);
    const strides = [grid.cell * pitch("hex_columns"), grid.cell * pitch("hex_rows")];
    const at = this.pointOf(token).map((each, axis) =>
      Math.round(Math.max(0, Math.min([width, height][axis], each + ARROWS[key][axis] * strides[axis]))),
    );
    this.lift(idOf(token), { at, inHand: true, timer: setTimeout(() => this.drop(idOf(token), at), KEYS_PAUSE_MS) });
    camera.reveal(at);
  }
}
