// The walls, doors and lights that the server has sent, and what lies near a point.
import { lengthOf } from "../shapes.js";

const between = (value, low, high) => Math.min(Math.max(value, low), high);

export const lengthAt = ({ from, to }) => lengthOf(from, to);

/** The point that many pixels along a segment. */
export function pointAlong(segment, pixels) {
  const share = between(pixels / lengthAt(segment), 0, 1);
  return segment.from.map((each, axis) => Math.round(each + (segment.to[axis] - each) * share));
}

/** How far along a segment its nearest point to this one is. */
export function progress(segment, [x, y]) {
  const { from, to } = segment;
  return ((x - from[0]) * (to[0] - from[0]) + (y - from[1]) * (to[1] - from[1])) / lengthAt(segment);
}

export const touches = ({ from, to }, [left, top], [right, bottom]) =>
  !(
    (from[0] < left && to[0] < left) ||
    (from[0] > right && to[0] > right) ||
    (from[1] < top && to[1] < top) ||
    (from[1] > bottom && to[1] > bottom)
  );

function nearest(things, point, reach, placeOf) {
  let best;
  let least = reach;
  for (const thing of things) {
    const away = lengthOf(placeOf(thing), point);
    if (away <= least) [best, least] = [thing, away];
  }
  return best;
}

function parse({ segments, kind }) {
  return segments
    .split(";")
    .filter(Boolean)
    .map((text) => {
      const [x, y, toX, toY, state] = text.split(" ");
      return { from: [Number(x), Number(y)], to: [Number(toX), Number(toY)], kind: state ?? kind };
    });
}

export class Plan {
  segments = [];
  lights = [];
  /** Segments that were sent but not yet answered, by their command's key. */
  pending = new Map();
  rows = new Map();

  /** Only the rows that changed are parsed again. Doors come last, so they win a tie with a wall. */
  read(root) {
    const rows = new Map();
    for (const { dataset } of root.querySelectorAll("[data-segments]")) {
      const key = dataset.kind + dataset.segments;
      rows.set(key, this.rows.get(key) ?? parse(dataset));
    }
    this.rows = rows;
    this.segments = [...rows.values(), ...this.pending.values()].flat();
    this.lights = JSON.parse(root.querySelector("[data-lights]").dataset.lights);
  }

  around([x, y], reach) {
    const [corner, opposite] = [-reach, reach].map((by) => [x + by, y + by]);
    return this.segments.filter((segment) => touches(segment, corner, opposite));
  }

  cornerNear(point, reach) {
    const corners = this.around(point, reach).flatMap(({ from, to }) => [from, to]);
    return nearest(corners, point, reach, (corner) => corner);
  }

  segmentNear(point, reach) {
    return nearest(this.around(point, reach), point, reach, (each) => pointAlong(each, progress(each, point)));
  }

  lightNear(point, reach) {
    return nearest(this.lights, point, reach, (light) => light.centre);
  }

  /** The segments and lights that are wholly inside a box. */
  within(corner, opposite) {
    const holds = (point) => point.every((each, axis) => (each - corner[axis]) * (each - opposite[axis]) <= 0);
    return {
      segments: this.segments.filter(({ from, to }) => holds(from) && holds(to)),
      lights: this.lights.filter(({ centre }) => holds(centre)),
    };
  }
}
