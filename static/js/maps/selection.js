// The tokens that are selected, and the bar of what can be done to them together.
import { issue } from "../table/commands.js";
import { show } from "../table/dialogs.js";
import { remember } from "../table/drafts.js";
import { controlsOf, setValues } from "../table/fields.js";
import { bus } from "../table/socket.js";
import { idOf, savedPoint } from "./moves.js";

const FIELD = "characters[]";
let opening;

// A dialog that the bar opened gets the selection ticked, as if by hand, when it arrives.
bus.on("drawn", (root) => {
  if (!opening || root.closest("dialog")?.dataset.panel !== opening.path) return;
  for (const form of root.querySelectorAll("form[data-command]")) {
    if (!controlsOf(form).some(({ name }) => name === FIELD)) continue;
    setValues(form, FIELD, opening.characters.map(String));
    remember(form, FIELD);
    bus.emit("form", form);
  }
  opening = null;
});

export class Selection {
  characters = new Set();

  constructor(board) {
    this.board = board;
    board.root.addEventListener("click", ({ target }) => {
      const { selectedCommand, selectedDialog, fields } = target.closest("[data-selection] button")?.dataset ?? {};
      const characters = [...this.characters];
      if (selectedCommand) issue(selectedCommand, { ...JSON.parse(fields), characters });
      if (selectedDialog) {
        opening = { path: selectedDialog, characters };
        show(selectedDialog);
      }
      if (target.closest("[data-deselect]")) {
        this.set([]);
        board.viewport.focus({ preventScroll: true });
      }
    });
  }

  get tokens() {
    return [...this.characters].map((id) => this.board.tokens.find(id)).filter(Boolean);
  }

  has(token) {
    return this.characters.has(idOf(token));
  }

  set(tokens) {
    for (const token of this.tokens) {
      token.classList.remove("selected");
      token.ariaPressed = null;
    }
    this.characters = new Set(tokens.filter((token) => token.matches(".movable")).map(idOf));
    this.dress();
  }

  toggle(token) {
    this.set(this.has(token) ? this.tokens.filter((each) => each !== token) : [...this.tokens, token]);
  }

  /** Those whose centres lie in a box. */
  box(corner, opposite, adding) {
    const inside = (token) =>
      savedPoint(token).every((each, axis) => (each - corner[axis]) * (each - opposite[axis]) <= 0);
    this.set([...(adding ? this.tokens : []), ...[...this.board.plane.querySelectorAll(".token")].filter(inside)]);
  }

  dress() {
    const { tokens } = this;
    const bar = this.board.root.querySelector("[data-selection]");
    this.characters = new Set(tokens.map(idOf));
    for (const token of tokens) {
      token.classList.add("selected");
      token.ariaPressed = true;
    }
    const words = tokens.length ? `${tokens.length} selected` : "";
    if (!bar || bar.firstElementChild.textContent === words) return;
    bar.hidden = !words;
    bar.firstElementChild.textContent = words;
    document.getElementById("announcer").textContent = words;
  }
}
