// The editor's tools. Each has `tap`, and `preview` for what a tap or drop would do.
// One that can be dragged also has `grab`, which gives what is then `held` (or nothing, to pan), and `drop`.
import { lengthOf } from "../shapes.js";
import { lengthAt, pointAlong, progress } from "./plan.js";

const WHOLE_SEGMENT = 1.5; // cells, up to which a door takes all of a segment
const MOST_ERASED = 2_000; // segments in one command

const same = (one, other) => lengthOf(one, other) === 0;

function box([x, y], [toX, toY], kind) {
  const corners = [
    [x, y],
    [toX, y],
    [toX, toY],
    [x, toY],
  ];
  return corners.map((from, place) => ({ from, to: corners[(place + 1) % 4], kind }));
}

/** The part of a wall that becomes a door: one cell of it, in step with the grid where the wall follows the grid. */
function stretchAt(editor, point) {
  const segment = editor.plan.segmentNear(point, editor.reach);
  const { cell, left, top } = editor.board.grid;
  if (segment?.kind !== "wall" || lengthAt(segment) <= WHOLE_SEGMENT * cell) return segment;
  let middle = point;
  if (editor.snapsToGrid && segment.from.some((each, axis) => each === segment.to[axis]))
    middle = [left, top].map((shift, axis) => (Math.floor((point[axis] - shift) / cell) + 0.5) * cell + shift);
  const start = Math.min(Math.max(progress(segment, middle) - cell / 2, 0), lengthAt(segment) - cell);
  return { from: pointAlong(segment, start), to: pointAlong(segment, start + cell) };
}

function opening(kindIn) {
  const set = (editor, { from, to }, kind = kindIn(editor)) =>
    editor.send("set_stretch", { start: from, end: to, kind: kind === "gap" ? null : kind });
  return {
    grab: (editor, point) => editor.snap(point),
    drop(editor, from, point) {
      const to = editor.snap(point, from);
      if (same(from, to)) this.tap(editor, point);
      else set(editor, { from, to });
    },
    tap(editor, point) {
      const stretch = stretchAt(editor, point);
      if (stretch) set(editor, stretch);
      else editor.say("There is no wall there. Pick one, or drag from end to end.");
    },
    preview(editor, point, from) {
      const stretch = from ? { from, to: editor.snap(point, from) } : stretchAt(editor, point);
      return { segments: stretch ? [{ ...stretch, kind: kindIn(editor) }] : [] };
    },
  };
}

/** Two taps do what a drag does, which is also the keyboard's way. */
function inTwoTaps(editor, point) {
  const { held } = editor;
  editor.held = held ? null : this.grab(editor, point);
  if (held) this.drop(editor, held, point);
}

function moveLight(editor, { centre, radius, colour }, [x, y]) {
  editor.send("place_light", { x, y, radius, colour, unit: editor.board.grid.unit, moved_from: centre });
}

function erase(editor, { segments, lights }) {
  const ends = segments.map(({ from, to }) => [...from, ...to]);
  while (ends.length) editor.send("edit_walls", { erase: ends.splice(0, MOST_ERASED) });
  for (const { centre } of lights) editor.send("erase_light", { x: centre[0], y: centre[1] });
}

function erasable({ plan, reach }, point) {
  const light = plan.lightNear(point, reach);
  const segment = !light && plan.segmentNear(point, reach);
  return { segments: segment ? [segment] : [], lights: light ? [light] : [] };
}

export const TOOLS = {
  room: {
    grab: (editor, point) => editor.snap(point),
    tap: inTwoTaps,
    drop(editor, corner, point) {
      const opposite = editor.snap(point);
      if (!same(corner, opposite)) editor.send("box_room", { corner, opposite }, box(corner, opposite, "wall"));
    },
    preview(editor, point, corner) {
      const at = editor.snap(point);
      return { segments: corner ? box(corner, at, "wall") : [], marks: corner ? [corner, at] : [at] };
    },
  },
  wall: {
    tap(editor, point) {
      const { run } = editor;
      const [from, to] = [run.at(-1), editor.snap(point, run.at(-1))];
      if (from && !same(from, to)) editor.send("add_walls", { points: [from, to] }, [{ from, to, kind: "wall" }]);
      editor.run = from && (same(to, from) || same(to, run[0])) ? [] : [...run, to];
    },
    preview(editor, point) {
      const from = editor.run.at(-1);
      const to = editor.snap(point, from);
      return from ? { segments: [{ from, to, kind: "wall" }], marks: [from, to] } : { marks: [to] };
    },
  },
  door: opening((editor) => editor.option("door")),
  window: opening(() => "window"),
  light: {
    grab: ({ plan, reach }, point) => plan.lightNear(point, reach),
    drop(editor, light, point) {
      moveLight(editor, light, point);
      editor.choose({ ...light, centre: point });
    },
    tap(editor, point) {
      const there = this.grab(editor, point);
      if (there) editor.choose(there);
      else if (editor.lamp) this.drop(editor, editor.lamp, point);
    },
    preview: (editor, point, light) => ({
      lights: light ? [{ ...light, centre: point }] : [],
      marks: editor.chosen ? [editor.chosen] : [],
    }),
    optionsChanged(editor) {
      const { chosen, lamp, plan } = editor;
      if (chosen && lamp && plan.lightNear(chosen, 1)) moveLight(editor, { ...lamp, centre: chosen }, chosen);
    },
  },
  move: {
    grab: ({ plan, reach }, point) => plan.lightNear(point, reach) ?? plan.cornerNear(point, reach),
    tap: inTwoTaps,
    drop(editor, held, point) {
      if (held.centre) moveLight(editor, held, point);
      else editor.send("move_corner", { at: held, to: editor.snap(point, null, held) });
    },
    preview(editor, point, held) {
      const under = held ? null : this.grab(editor, point);
      if (!held) return { marks: under ? [under.centre ?? under] : [] };
      if (held.centre) return { lights: [{ ...held, centre: point }], marks: [held.centre] };
      const to = editor.snap(point, null, held);
      const meeting = editor.plan.around(held, 0).filter((each) => same(each.from, held) || same(each.to, held));
      const moved = meeting.map((each) => ({ from: same(each.from, held) ? each.to : each.from, to, kind: "guide" }));
      return { segments: moved, marks: [to] };
    },
  },
  erase: {
    grab: (_editor, point) => point,
    drop: (editor, corner, point) => erase(editor, editor.plan.within(corner, point)),
    tap: (editor, point) => erase(editor, erasable(editor, point)),
    preview(editor, point, corner) {
      const { segments, lights } = corner ? editor.plan.within(corner, point) : erasable(editor, point);
      const doomed = segments.map((segment) => ({ ...segment, kind: "gap" }));
      return {
        segments: doomed.concat(corner ? box(corner, point, "guide") : []),
        marks: lights.map(({ centre }) => centre),
      };
    },
  },
  reveal: {
    tap: (editor, [x, y]) => editor.send("reveal_room", { x, y, covered: editor.option("fog") === "cover" }),
    preview: () => ({}),
  },
};
