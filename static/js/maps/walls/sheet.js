// A canvas over the map's viewport. SVG would need a node for each of 20,000 segments, and redraw them all to zoom.
import { touches } from "./plan.js";

const OUTLINE = "#0e0b1a";
const MOST_IN_DETAIL = 2_500; // segments in view, past which they are drawn as hairlines
const LOOKS = {
  wall: { colour: "#6fe3ff", width: 3 },
  window: { colour: "#b6ffc4", width: 3, dash: [2, 6] },
  shut: { colour: "#ffb347", width: 6 },
  open: { colour: "#ffb347", width: 3, dash: [6, 7] },
  locked: { colour: "#ff7d6b", width: 6, letter: "L" },
  secret: { colour: "#c9a8ff", width: 6, letter: "S" },
  gap: { colour: "#ff5c7a", width: 6 },
  guide: { colour: "#ffffff", width: 1.5, dash: [5, 5] },
};

export class Sheet {
  constructor(board) {
    this.board = board;
    this.canvas = Object.assign(document.createElement("canvas"), { className: "walls-sheet" });
    this.canvas.dataset.added = "";
    this.pen = this.canvas.getContext("2d");
    board.viewport.parentElement.append(this.canvas);
  }

  /** Replaces the picture. `marks` are points to ring. */
  draw({ segments = [], lights = [], marks = [] }) {
    const { canvas, pen, board } = this;
    const { clientWidth, clientHeight } = board.viewport;
    const [width, height] = [clientWidth, clientHeight].map((side) => Math.round(side * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.clearRect(0, 0, clientWidth, clientHeight);
    this.view = board.camera.view.getTransform();
    const [corner, opposite] = [board.camera.pointAt(0, 0), board.camera.pointAt(clientWidth, clientHeight)];
    this.segments(segments.filter((segment) => touches(segment, corner, opposite)));
    for (const light of lights) this.light(light);
    for (const mark of marks) this.stroke(this.circle(mark, 9), { colour: "#ffffff", width: 2 });
  }

  onScreen([x, y]) {
    return [x * this.view.scale + this.view.x, y * this.view.scale + this.view.y];
  }

  circle(point, radius) {
    const path = new Path2D();
    path.arc(...this.onScreen(point), radius, 0, 2 * Math.PI);
    return path;
  }

  stroke(path, { colour, width, dash = [] }, outlined = true) {
    const { pen } = this;
    pen.lineCap = outlined ? "round" : "butt";
    pen.setLineDash(dash);
    if (outlined) Object.assign(pen, { strokeStyle: OUTLINE, lineWidth: width + 3 }).stroke(path);
    Object.assign(pen, { strokeStyle: colour, lineWidth: width }).stroke(path);
  }

  segments(segments) {
    const detailed = segments.length <= MOST_IN_DETAIL;
    const paths = Object.fromEntries(Object.keys(LOOKS).map((kind) => [kind, new Path2D()]));
    const corners = new Path2D();
    for (const { from, to, kind } of segments) {
      const ends = [this.onScreen(from), this.onScreen(to)];
      paths[kind].moveTo(...ends[0]);
      paths[kind].lineTo(...ends[1]);
      // The corners of a finely drawn curve would bury it.
      if (!detailed || kind === "guide" || Math.hypot(ends[1][0] - ends[0][0], ends[1][1] - ends[0][1]) < 16) continue;
      for (const [x, y] of ends) corners.rect(x - 2.5, y - 2.5, 5, 5);
    }
    for (const [kind, look] of Object.entries(LOOKS))
      this.stroke(paths[kind], detailed ? look : { colour: look.colour, width: 1 / devicePixelRatio }, detailed);
    this.stroke(corners, { colour: OUTLINE, width: 2 }, false);
    Object.assign(this.pen, { fillStyle: "#ffffff" }).fill(corners);
    if (detailed) for (const segment of segments) if (LOOKS[segment.kind].letter) this.badge(segment);
  }

  badge({ from, to, kind }) {
    const middle = from.map((each, axis) => (each + to[axis]) / 2);
    const disc = this.circle(middle, 8);
    Object.assign(this.pen, { fillStyle: LOOKS[kind].colour }).fill(disc);
    this.stroke(disc, { colour: OUTLINE, width: 1.5 }, false);
    const type = {
      fillStyle: OUTLINE,
      font: "700 11px Inter, sans-serif",
      textAlign: "center",
      textBaseline: "middle",
    };
    Object.assign(this.pen, type).fillText(LOOKS[kind].letter, ...this.onScreen(middle));
  }

  light({ centre, pixels, colour }) {
    const bulb = this.circle(centre, 6);
    this.stroke(this.circle(centre, pixels * this.view.scale), { colour: `${colour}aa`, width: 1 }, false);
    this.stroke(this.circle(centre, 10), { colour, width: 2, dash: [0.1, 7.75] });
    Object.assign(this.pen, { fillStyle: colour }).fill(bulb);
    this.stroke(bulb, { colour: OUTLINE, width: 1.5 }, false);
  }
}
