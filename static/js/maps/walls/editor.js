// The GM's editor for walls, doors and lights. It loads when its dialog opens, and takes over that dialog's map.
import { issue } from "../../table/commands.js";
import { bus } from "../../table/socket.js";
import { boards } from "../boards.js";
import { lengthOf } from "../shapes.js";
import { STROKES, TAPS } from "../tools.js";
import { Plan, pointAlong, progress } from "./plan.js";
import { Sheet } from "./sheet.js";
import { TOOLS } from "./tools.js";

const REACH = { mouse: 12, touch: 22 }; // in screen pixels
const TAP_SLOP = 6;
const CORNER_PULL = 0.3; // cells within which a grid line wins over a half cell
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const NAMES = { wall: "Wall", window: "Window" };

let current;
let sent = 0;

class Editor {
  plan = new Plan();
  /** The corners of the run of walls that is being drawn. */
  run = [];

  constructor(root, board) {
    const { viewport, camera, hand } = board;
    Object.assign(this, { root, board, sheet: new Sheet(board), overlay: new Sheet(board) });
    hand.resting = "walls";
    hand.take("walls");
    camera.view.on("transform", () => this.moved());
    for (const type of ["pointerdown", "pointermove"])
      viewport.addEventListener(type, (event) => this.point(event), { capture: true });
    viewport.addEventListener("pointerleave", () => this.show(null));
    viewport.addEventListener("contextmenu", (event) => {
      event.preventDefault();
      if (!this.byTouch) this.letGo();
    });
    root.closest("dialog").addEventListener("keydown", (event) => this.key(event), { capture: true });
    root.addEventListener("change", ({ target }) => {
      if (target.name === "walls-tool") this.takeTool();
      else this.tool.optionsChanged?.(this);
    });
    root.addEventListener("click", ({ target }) => {
      if (target.closest("[data-finish]")) this.letGo();
      if (target.closest("[data-undo]")) this.undo();
    });
    // The dialog's stylesheet may change the map's size.
    const style = root.querySelector("link");
    style.addEventListener("load", () => requestAnimationFrame(() => requestAnimationFrame(() => camera.fit())));
    if (style.sheet) requestAnimationFrame(() => requestAnimationFrame(() => camera.fit()));
    this.takeTool();
    this.read();
  }

  field(name) {
    return this.root.querySelector(`[name="walls-${name}"]:is(:checked, :not([type=radio]))`);
  }

  option(name) {
    return this.field(name).value;
  }

  get tool() {
    return TOOLS[this.option("tool")];
  }

  get reach() {
    return REACH[this.byTouch ? "touch" : "mouse"] / this.board.camera.scale;
  }

  get snapsToGrid() {
    return this.board.grid.shape === "square" && this.field("snap").checked && !this.free;
  }

  /** The light that the options describe, if they are valid. */
  get lamp() {
    return this.field("radius").reportValidity() && { radius: this.option("radius"), colour: this.option("colour") };
  }

  choose({ centre, radius, colour }) {
    this.chosen = centre;
    this.field("radius").value = radius;
    this.field("colour").value = colour;
  }

  takeTool() {
    const name = this.option("tool");
    for (const each of this.root.querySelectorAll("[data-for]")) each.hidden = !each.dataset.for.includes(name);
    this.letGo();
  }

  letGo() {
    this.board.hand.cancel();
    Object.assign(this, { run: [], held: null, chosen: null });
    this.show();
  }

  /** To a corner, else the grid, else a wall, else level or upright with `from`. `moving` is a corner to ignore. */
  snap(point, from, moving) {
    const { plan, reach, board } = this;
    const { cell, left, top } = board.grid;
    const inside = (at) => [board.width, board.height].map((side, axis) => Math.min(Math.max(at[axis], 0), side));
    if (this.free) return inside(point);
    // Zoomed far out, a corner must not capture the grid's next one.
    const pull = this.snapsToGrid ? Math.min(reach, cell / 2) : reach;
    const corner = this.run.find((each) => lengthOf(each, point) <= pull / 2) ?? plan.cornerNear(point, pull);
    if (corner && !(moving && lengthOf(corner, moving) === 0)) return corner;
    if (this.snapsToGrid) {
      const cells = [left, top].map((shift, axis) => (point[axis] - shift) / cell);
      const lines = cells.map((at) =>
        Math.abs(at - Math.round(at)) <= CORNER_PULL ? Math.round(at) : Math.floor(at) + 0.5,
      );
      return inside([left, top].map((shift, axis) => Math.round(lines[axis] * cell + shift)));
    }
    const straight = point.map((each, axis) => (from && Math.abs(each - from[axis]) < reach / 2 ? from[axis] : each));
    const wall = !moving && plan.segmentNear(straight, reach);
    return wall ? pointAlong(wall, progress(wall, straight)) : inside(straight);
  }

  /** `segments` are drawn until the server answers. */
  send(name, fields, segments) {
    sent += 1;
    if (segments) this.plan.pending.set(sent, segments);
    issue(name, { map: this.board.id, ...fields }, { pending: sent });
    if (segments) this.read();
  }

  undo() {
    if (this.run.length !== 1) this.send("undo_wall_edit");
    this.run.pop();
    this.held = null;
    this.show();
  }

  say(words) {
    this.root.querySelector("[data-says]").textContent = words;
  }

  read() {
    this.plan.read(this.root);
    this.field("snap").closest("label").hidden = this.board.grid.shape !== "square";
    this.frame ??= requestAnimationFrame(() => this.moved());
  }

  moved() {
    cancelAnimationFrame(this.frame);
    this.frame = null;
    this.sheet.draw(this.plan);
    this.show(this.byKeys ? this.board.camera.centre : this.pointer);
  }

  /** Previews the tool at a point. With none, a run or a held corner is still marked. */
  show(pointer = this.pointer) {
    const { held, run, chosen } = this;
    this.pointer = pointer;
    this.root.querySelector("[data-finish]").hidden = !run.length;
    const waiting = [run.at(-1), held?.centre ?? held, chosen].filter(Boolean);
    this.overlay.draw(pointer ? this.tool.preview(this, pointer, held) : { marks: waiting });
  }

  point(event) {
    Object.assign(this, { byKeys: false, byTouch: event.pointerType === "touch", free: event.altKey });
    this.show(this.byTouch && !this.board.hand.busy ? null : this.board.camera.pointOf(event));
  }

  tap(point) {
    this.say("");
    this.tool.tap(this, point);
    this.show();
  }

  /** A drag, unless the pointer comes up where it went down. Enter is always a tap. */
  stroke(start, event) {
    const grabbed = event.pointerId !== undefined && this.tool.grab?.(this, start);
    if (!grabbed) return null;
    let end;
    return {
      move: (point) => {
        if (!end && lengthOf(start, point) * this.board.camera.scale < TAP_SLOP) return;
        [end, this.held] = [point, grabbed];
      },
      end: () => {
        if (!end) return this.tap(start);
        this.held = null;
        this.tool.drop(this, grabbed, end);
        this.show();
      },
      cancel: () => {
        if (end) this.held = null;
      },
    };
  }

  key(event) {
    const { key, target, ctrlKey, metaKey } = event;
    const { viewport, hand, camera } = this.board;
    if (target.matches("[type=number]")) return;
    const tool = !ctrlKey && !metaKey && this.root.querySelector(`[aria-keyshortcuts="${CSS.escape(key)}"]`);
    if (target === viewport && (key === "Enter" || key in ARROWS)) {
      Object.assign(this, { byKeys: true, byTouch: false, free: false });
    }
    if (key === "Escape" && (this.run.length || this.held || hand.busy)) this.letGo();
    else if (key === "z" && (ctrlKey || metaKey)) this.undo();
    else if (target === viewport && key === "Enter") event.repeat || this.tap(camera.centre);
    else if (target === viewport && key in ARROWS) this.step(ARROWS[key], event.shiftKey);
    else if (tool) {
      tool.click();
      viewport.focus();
    } else return;
    event.preventDefault();
    event.stopPropagation();
  }

  /** The keyboard's pointer is the centre of the view. It moves by half cells, or with Shift by a few pixels. */
  step(direction, fine) {
    const { camera, grid } = this.board;
    const stride = fine ? Math.max(1, 4 / camera.scale) : grid.cell / 2;
    const shifts = [grid.left, grid.top];
    const strides = camera.centre.map((each, axis) => (each - shifts[axis]) / stride + direction[axis]);
    const at = strides.map((each, axis) => (fine ? each : Math.round(each)) * stride + shifts[axis]);
    camera.lookAt(at);
    const [across, down] = at.map((each, axis) => Number(((each - shifts[axis]) / grid.cell).toFixed(1)));
    const kind = this.plan.segmentNear(at, this.reach)?.kind;
    const here = this.plan.lightNear(at, this.reach) ? "Light" : kind && (NAMES[kind] ?? `Door, ${kind}`);
    this.say(`${across} across, ${down} down.${here ? ` ${here}.` : ""}`);
  }
}

STROKES.walls = (_board, point, event) => current.stroke(point, event);
TAPS.walls = (_board, point) => current.tap(point);

function dress(drawn) {
  const root = document.querySelector("[data-wall-editor]");
  const board = root && boards.get(root.querySelector(".map"));
  if (!board) current = null;
  else if (current?.board !== board) current = new Editor(root, board);
  else if (drawn.contains(root) || drawn.closest("[data-plan]") || drawn.contains(board.root)) current.read();
}

bus.on("drawn", dress);
bus.on("answered", ({ pending }) => current?.plan.pending.delete(pending) && current.read());
dress(document.body);
