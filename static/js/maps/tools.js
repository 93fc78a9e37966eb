// What each tool does. A tap acts at a point; a stroke starts at one, and gives `move`, `end` and `cancel`.
import { formFields, issue } from "../table/commands.js";
import { show } from "../table/dialogs.js";
import { Broadcast, gesture } from "./gestures.js";
import { openPin } from "./pins.js";
import { lengthOf, snapped, svg } from "./shapes.js";
import { Waypoints } from "./waypoints.js";

const MOST_POINTS = 200;
// In pixels, where each leg counts its length and the brush's width. The server takes 64,000.
const LONGEST_PIECE = 48_000;
const SPACING = 4;

const option = (board, name) => board.root.querySelector(`[data-option="${name}"]`);
const fogShape = (board) => board.root.querySelector("[data-brush]").value;

function fogRoom(board, [x, y], covered) {
  if (fogShape(board) === "room") issue("reveal_room", { map: board.id, x, y, covered });
}

function pick(board, under, selecting) {
  const { selection } = board.hand;
  const [token, pin] = [under(".token"), under(".map-pin")];
  if (token && selecting) selection.toggle(token);
  else if (token) board.tokens.open(token);
  else if (pin) openPin(pin);
  else selection.set([]);
}

export const TAPS = {
  move: (board, _point, under, { shiftKey }) => pick(board, under, shiftKey),
  select: (board, _point, under) => pick(board, under, true),
  ping(board, at) {
    const gather = option(board, "gather");
    board.marks.ping(at);
    gesture(gather?.checked ? "gather_on_map" : "ping_map", { map: board.id, at });
    if (!gather?.checked) return;
    gather.checked = false;
    board.camera.lookAt(at);
  },
  pin(board, [x, y]) {
    show(`maps/dialogs/gm/new_pin/${board.id}/${Math.max(0, x)}/${Math.max(0, y)}`);
    board.hand.take("move");
  },
  lift: (board, point) => fogRoom(board, point, false),
  cover: (board, point) => fogRoom(board, point, true),
  erase(board, _point, under) {
    const drawing = under("[data-drawing]")?.dataset.drawing;
    if (drawing) issue("erase_drawings", { map: board.id, drawing });
  },
  place(board, [x, y]) {
    issue("place_tokens", { map: board.id, characters: board.hand.placing.split(","), x, y });
    board.hand.take("move");
  },
  saved(board, [x, y]) {
    const [count, hidden] = [option(board, "count").value, option(board, "hidden").checked];
    issue("place_saved_npc", { map: board.id, listing: board.hand.placing.split(":")[1], x, y, count, hidden });
    board.hand.take("move");
  },
  blast(board, [x, y]) {
    const form = document.querySelector("[data-blast] form");
    if (form.reportValidity()) issue("mark_blast", { ...formFields(form), map: board.id, x, y });
  },
};

/** A freehand line, which is handed to `save` in pieces that the server will take. */
function freehand(board, start, attributes, save, width = 0) {
  const path = svg("path", { ...attributes, d: `M${start}h0` });
  let points = [start];
  let length = 0;
  board.marks.show("stroke", path, { lasting: true });
  return {
    move(point) {
      const leg = lengthOf(points.at(-1), point);
      if (leg * board.camera.scale < SPACING) return;
      if (points.length === MOST_POINTS || length + leg + width > LONGEST_PIECE) {
        save(points);
        [points, length] = [[points.at(-1)], 0];
      }
      points.push(point);
      length += leg + width;
      path.setAttribute("d", `${path.getAttribute("d")}L${point}`);
    },
    end() {
      save(points);
      board.marks.remove("stroke");
    },
    cancel: () => board.marks.remove("stroke"),
  };
}

function fog(board, start, covered) {
  const paint = (fields) => issue("paint_fog", { map: board.id, covered, ...fields });
  const look = covered ? "map-cover" : "map-lift";
  if (fogShape(board) === "room") return null;
  const brush = Number(fogShape(board));
  if (brush) {
    const radius = Math.round(Math.max(8, Math.min(1_000, brush / board.camera.scale)));
    const attributes = { class: `${look} brush`, "stroke-width": radius * 2 };
    return freehand(board, start, attributes, (points) => paint({ shape: "brush", points, radius }), radius * 2);
  }
  return box(board, start, look, (corner) => paint({ shape: "box", points: [start, corner] }));
}

function box(board, start, look, done) {
  let corner = start;
  return {
    move(point) {
      corner = point;
      const d = `M${start}H${corner[0]}V${corner[1]}H${start[0]}Z`;
      board.marks.show("stroke", svg("path", { class: look, d }), { lasting: true });
    },
    end(event) {
      board.marks.remove("stroke");
      done(corner, event);
    },
    cancel: () => board.marks.remove("stroke"),
  };
}

export const STROKES = {
  select: (board, start) =>
    box(board, start, "map-select", (corner, event) => {
      if (lengthOf(start, corner) * board.camera.scale > SPACING)
        board.hand.selection.box(start, corner, event.shiftKey);
      else if (event.pointerId !== undefined) board.hand.tap(event);
    }),
  ruler(board, from, { altKey }) {
    const snap = (point, free) => (free ? point : snapped(board.grid, point));
    const way = new Waypoints(board, snap(from, altKey));
    const broadcast = new Broadcast("measure_map", { map: board.id, start: way.start, via: way.via });
    let words = "";
    board.marks.removeRuler();
    return {
      move(point, event) {
        way.reach(snap(point, event?.altKey));
        broadcast.at = way.at;
        words = board.marks.measure(way.path);
      },
      bend: () => way.add(),
      end() {
        broadcast.stop();
        if (!words) return;
        broadcast.send();
        board.hand.say(words);
      },
      cancel() {
        broadcast.stop();
        board.marks.removeRuler();
      },
    };
  },
  draw: (board, start) =>
    freehand(board, start, { class: "map-sketch", "stroke-width": board.grid.cell * 0.08 }, (points) =>
      issue("draw_on_map", { map: board.id, points }),
    ),
  lift: (board, start) => fog(board, start, false),
  cover: (board, start) => fog(board, start, true),
};
