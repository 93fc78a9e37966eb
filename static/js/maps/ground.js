// The map's tiles, each fetched only as sharp as the view needs, and the grid over them.
import { svg } from "./shapes.js";

const SETTLE_MS = 150;
const RETRY_MS = 4_000;
const COARSEST = 4;
let patterns = 0;

/** One repeat of the grid, and its lines. A hex is centred on the origin. */
function repeatOf({ shape, cell }) {
  if (shape === "square") return [cell, cell, `M0,0H${cell}V${cell}H0Z`];
  const side = cell / Math.sqrt(3);
  const zigzag = (from, to) => `M0,${from * side}L${cell / 2},${to * side}L${cell},${from * side}`;
  const uprights = `M${cell / 2},0v${side / 2}M${cell / 2},${side * 2.5}v${side / 2}M0,${side}v${side}M${cell},${side}v${side}`;
  return [cell, side * 3, zigzag(1, 0.5) + zigzag(2, 2.5) + uprights];
}

export class Ground {
  tiles = new Map();

  constructor(board) {
    this.board = board;
    this.layer = board.root.querySelector("[data-ground]");
    this.lines = svg("svg", { class: "map-layer map-grid", "aria-hidden": true });
    this.layer.append(this.lines);
  }

  drawGrid() {
    const { grid } = this.board;
    if (grid.shape === "none") return this.lines.replaceChildren();
    const [width, height, d] = repeatOf(grid);
    const turned = grid.shape === "hex_columns" ? "matrix(0 1 1 0 0 0)" : "";
    const patternTransform = `translate(${grid.left} ${grid.top}) ${turned}`;
    patterns += 1;
    const id = `map-grid-${patterns}`;
    this.lines.replaceChildren(
      svg("pattern", { id, width, height, patternTransform, patternUnits: "userSpaceOnUse" }, svg("path", { d })),
      svg("rect", { width: "100%", height: "100%", fill: `url(#${id})` }),
    );
  }

  moved() {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.layTiles(), this.tiles.size ? SETTLE_MS : 0);
  }

  layTiles() {
    const { camera, root } = this.board;
    if (!camera.fitted || !root.isConnected) return;
    this.lines.style.strokeWidth = `${1 / camera.scale}px`;
    this.board.plane.style.setProperty("--screen-pixel", `${1 / camera.scale}px`);
    const density = camera.scale * Math.min(devicePixelRatio, 2);
    const needed = [COARSEST, 2].find((reduction) => density * reduction <= 1.2) ?? 1;
    const gone = new Set(this.tiles.keys());
    for (const [left, top, width, height, version] of this.listed()) {
      const place = `${left}/${top}`;
      gone.delete(place);
      if (!this.tiles.has(place)) this.tiles.set(place, this.newTile(left, top));
      const tile = this.tiles.get(place);
      // Each overlaps the next by a screen pixel, or a hairline would show between them.
      const overlap = (end, edge) => (end < edge ? 1 / camera.scale : 0);
      tile.style.width = `${width + overlap(left + width, this.board.width)}px`;
      tile.style.height = `${height + overlap(top + height, this.board.height)}px`;
      const reduction = camera.shows([left, top], width, height) ? needed : COARSEST;
      if (tile.version === version && tile.reduction <= reduction) continue;
      Object.assign(tile, {
        version,
        reduction,
        src: `maps/${this.board.id}/tiles/${place}/${reduction}?v=${version}`,
      });
    }
    for (const place of gone) {
      this.tiles.get(place).remove();
      this.tiles.delete(place);
    }
  }

  /** Where sight is on, the fog lists none for a player, and each explored tile has a panel of its own. */
  listed() {
    const { root } = this.board;
    const underFog = JSON.parse(root.querySelector(".map-fog").dataset.tiles);
    if (underFog.length) return underFog;
    return [...root.querySelectorAll("[data-tile]")].map(({ dataset }) => JSON.parse(dataset.tile));
  }

  newTile(left, top) {
    const tile = Object.assign(new Image(), { alt: "", className: "map-tile" });
    Object.assign(tile.style, { left: `${left}px`, top: `${top}px` });
    tile.onerror = () => {
      tile.version = null;
      clearTimeout(this.timer);
      this.timer = setTimeout(() => this.layTiles(), RETRY_MS);
    };
    this.lines.before(tile);
    return tile;
  }
}
