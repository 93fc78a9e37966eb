// What each tool does. A tap acts at a point; a stroke starts at one, and gives `move`, `end` and `cancel`.
import { formFields, issue } from "../table/commands.js";
import { Broadcast, gesture } from "./gestures.js";
import { lengthOf, svg } from "./shapes.js";

const MOST_POINTS = 200;
// In pixels, where each leg counts its length and the brush's width. The server takes 64,000.
const LONGEST_PIECE = 48_000;
const SPACING = 4;

export const TAPS = {
  move: (board, _point, under) => board.tokens.open(under(".token")),
  ping(board, at) {
    board.marks.ping(at);
    gesture("ping_map", { map: board.id, at });
  },
  erase(board, _point, under) {
    const drawing = under("[data-drawing]")?.dataset.drawing;
    if (drawing) issue("erase_drawings", { map: board.id, drawing });
  },
  place(board, [x, y]) {
    issue("place_tokens", { map: board.id, characters: board.hand.placing.split(","), x, y });
    board.hand.take("move");
  },
  blast(board, [x, y]) {
    const form = board.root.closest("[data-blast]").querySelector("form");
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
  const brush = Number(board.root.querySelector("[data-brush]").value);
  if (brush) {
    const radius = Math.round(Math.max(8, Math.min(1_000, brush / board.camera.scale)));
    const attributes = { class: `${look} brush`, "stroke-width": radius * 2 };
    return freehand(board, start, attributes, (points) => paint({ shape: "brush", points, radius }), radius * 2);
  }
  let corner = start;
  return {
    move(point) {
      corner = point;
      const d = `M${start}H${corner[0]}V${corner[1]}H${start[0]}Z`;
      board.marks.show("stroke", svg("path", { class: look, d }), { lasting: true });
    },
    end() {
      paint({ shape: "box", points: [start, corner] });
      board.marks.remove("stroke");
    },
    cancel: () => board.marks.remove("stroke"),
  };
}

export const STROKES = {
  ruler(board, start) {
    const broadcast = new Broadcast("measure_map", { map: board.id, start });
    let words = "";
    board.marks.removeRuler();
    return {
      move(point) {
        broadcast.at = point;
        words = board.marks.ruler(start, point);
      },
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
