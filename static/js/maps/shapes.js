// Making SVG, and the sums for lines on a grid.
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

export const lengthOf = ([x, y], [toX, toY]) => Math.hypot(toX - x, toY - y);

export const shifted = (point, by) => point.map((each, axis) => each + by[axis]);

export const offset = (from, to) => to.map((each, axis) => each - from[axis]);

export const HEX_PITCH = Math.sqrt(3) / 2;

function nearestHex(along, across) {
  const first = Math.floor(across / HEX_PITCH);
  const [one, other] = [first, first + 1].map((line) => {
    const shift = Math.abs(line % 2) / 2;
    return [Math.round(along - shift) + shift, line * HEX_PITCH];
  });
  return lengthOf(one, [along, across]) <= lengthOf(other, [along, across]) ? one : other;
}

/** For showing only. `Grid.snapped` on the server decides where a token lands. */
export function snapped({ shape, cell, left, top }, point, span = 1) {
  let at = offset([left, top], point).map((each) => each / cell);
  if (shape === "square") at = at.map((each) => (span % 2 === 0 ? Math.round(each) : Math.floor(each) + 0.5));
  if (shape === "hex_rows") at = nearestHex(...at);
  if (shape === "hex_columns") at = nearestHex(...at.reverse()).reverse();
  return [Math.round(at[0] * cell + left), Math.round(at[1] * cell + top)];
}

/** In the map's unit, as `Grid.pixels` counts it. Alternating diagonals are counted on from leg to leg. */
export function lengthAlong({ shape, cell, scale, diagonals }, path) {
  let [crow, long, short] = [0, 0, 0];
  path.slice(1).forEach((point, leg) => {
    const sides = offset(path[leg], point).map((each) => Math.abs(each) / cell);
    crow += Math.hypot(...sides);
    long += Math.max(...sides);
    short += Math.min(...sides);
  });
  const extra = { equal: 0, alternating: Math.floor(Math.round(short) / 2), double: short }[diagonals];
  return scale * (shape !== "square" || extra === undefined ? crow : long + extra);
}

export const rounded = ({ unit }, length) => (unit === "ft" ? Math.round(length) : Number(length.toFixed(1)));
