// Places tokens, and shows those that are being carried, here or by someone else.
import { show } from "../table/dialogs.js";

const page = document.body.dataset;
const SEAT = page.path.split("/").at(-2);
const LET_GO_MS = 1_500;
const LARGEST = 8;

const savedPoint = (token) => [Number(token.dataset.x), Number(token.dataset.y)];
const idOf = (token) => Number(token.dataset.character);

export const movable = (token) => page.role === "gm" || (page.role === "player" && token.dataset.seat === SEAT);

export class Tokens {
  /** By character, the tokens that are shown somewhere other than where they are saved. */
  lifted = new Map();

  constructor(board) {
    this.board = board;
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

  landed({ character, x, y }) {
    const lifted = this.lifted.get(character);
    if (lifted && !lifted.inHand && `${lifted.at}` === `${[x, y]}`) this.lift(character);
  }
}
