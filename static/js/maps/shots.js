// Lines between tokens, and words that float from them. Templates name characters, never places, so a page can draw
// only between tokens that it already has.
import { svg } from "./shapes.js";

const MOST_LINES_OF_TEXT = 4;
const LINE_HEIGHT = 1.25;

const radiusOf = (board, token) => (token.dataset.size * board.grid.cell) / 2;

/** From edge to edge. None unless both tokens are on the page. */
function lineBetween(board, { source, target }, className) {
  const ends = [source, target].map((id) => board.tokens.find(id));
  if (ends.includes(null) || source === target) return null;
  const [[x, y], [toX, toY]] = ends.map((token) => board.tokens.pointOf(token));
  const length = Math.hypot(toX - x, toY - y) || 1;
  const [first, last] = ends.map((token) => Math.min(0.4, radiusOf(board, token) / length));
  const along = (share) => [x + (toX - x) * share, y + (toY - y) * share];
  return svg("path", { class: className, d: `M${along(first)}L${along(1 - last)}` });
}

/** Repeated words are counted, and the latest are kept. */
function wordsOver(board, token, results) {
  const counted = new Map();
  for (const { words, tone } of results) counted.set(words, { tone, count: (counted.get(words)?.count ?? 0) + 1 });
  const texts = [...counted]
    .slice(-MOST_LINES_OF_TEXT)
    .map(([words, { tone, count }], line) =>
      svg("text", { class: tone, dy: `${-0.4 - line * LINE_HEIGHT}em` }, count > 1 ? `${words} ×${count}` : words),
    );
  const [x, y] = board.tokens.pointOf(token);
  return svg(
    "g",
    { transform: `translate(${x} ${y - radiusOf(board, token)})` },
    svg("g", { class: "map-result" }, ...texts),
  );
}

/** Plays the `ui.result` marks in a new log entry. */
export function showResults(board, entry) {
  const results = [...entry.querySelectorAll("[data-result]")].map((mark) => mark.dataset);
  for (const result of results) {
    const line = lineBetween(board, result, `map-shot ${result.tone}`);
    if (line) board.marks.show(`shot ${result.source} ${result.target}`, line);
  }
  const worded = results.filter((result) => result.words);
  for (const id of new Set(worded.map((result) => result.target))) {
    const token = board.tokens.find(id);
    const own = worded.filter((result) => result.target === id);
    if (token) board.marks.show(`result ${id}`, wordsOver(board, token, own));
  }
}

/** Draws the `ui.aim` marks in the token's card if one is open, or else those in the dock. */
export function showAims(board) {
  const holder = document.querySelector("dialog.token-card") ?? document.querySelector(".dock");
  const marks = board.root.closest(".map-window") ? holder.querySelectorAll("[data-aim]") : [];
  const lines = [...marks].map((mark) => lineBetween(board, mark.dataset, "map-aim")).filter(Boolean);
  if (lines.length) board.marks.show("aims", svg("g", {}, ...lines), { lasting: true });
  else board.marks.remove("aims");
}
