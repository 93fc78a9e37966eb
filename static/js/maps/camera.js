// Pan and zoom, and the sums between the screen's pixels and the map's.
import "../../vendor/panzoom/panzoom.min.js";

const FEWEST_CELLS = 7; // which makes a token a fingertip wide on a phone

export class Camera {
  size = [0, 0];

  constructor(board) {
    this.board = board;
    this.view = panzoom(board.plane, {
      smoothScroll: false,
      zoomDoubleClickSpeed: 1,
      bounds: true,
      boundsPadding: 0.25,
      maxZoom: 6,
      beforeMouseDown: () => board.hand.busy,
    });
    this.view.on("transform", () => board.moved());
    this.observer = new ResizeObserver(() => this.resized());
    this.observer.observe(board.viewport);
    // A finger that is using a tool must not pan as well. A second finger gets through, and pinches.
    board.viewport.parentElement.addEventListener(
      "touchstart",
      (event) => {
        if (!board.hand.busy || event.touches.length > 1) return;
        event.stopPropagation();
        event.preventDefault();
      },
      { capture: true, passive: false },
    );
    board.root.addEventListener("click", ({ target }) => {
      const factor = target.closest("[data-zoom]")?.dataset.zoom;
      if (factor === "0") this.fit();
      else if (factor) this.view.zoomTo(this.size[0] / 2, this.size[1] / 2, Number(factor));
    });
  }

  get scale() {
    return this.view.getTransform().scale;
  }

  /** A view that nobody has moved since it was fitted goes on fitting. */
  get untouched() {
    return !this.fitted || this.fitted === JSON.stringify(this.view.getTransform());
  }

  resized() {
    const { clientWidth, clientHeight } = this.board.viewport;
    if (!clientWidth || !clientHeight) return;
    const { centre } = this;
    this.size = [clientWidth, clientHeight];
    if (this.untouched) this.fit();
    else this.lookAt(centre);
  }

  /** To the whole map for the GM, and for a player to what is out of the fog. */
  fit() {
    const { width, height, grid, root } = this.board;
    const opening =
      root.querySelector("[data-explored]")?.dataset.explored ?? root.querySelector(".map-fog").dataset.opening;
    const [left, top, right, bottom] = opening ? JSON.parse(opening) : [0, 0, width, height];
    const scaleFor = (...extent) => Math.min(this.size[0] / extent[0], this.size[1] / extent[1]);
    const closest = Math.min(...this.size) / (FEWEST_CELLS * grid.cell);
    const whole = scaleFor(width, height);
    this.view.setMinZoom(whole / 2);
    this.view.getTransform().scale = Math.max(whole, Math.min(closest, scaleFor(right - left, bottom - top)));
    this.lookAt([(left + right) / 2, (top + bottom) / 2]);
    this.fitted = JSON.stringify(this.view.getTransform());
  }

  fogChanged() {
    if (this.fitted && this.untouched && !this.board.hand.busy) this.fit();
  }

  lookAt([x, y]) {
    this.view.moveTo(this.size[0] / 2 - x * this.scale, this.size[1] / 2 - y * this.scale);
  }

  /** From the viewport's corner. */
  pointAt(left, top) {
    const { x, y, scale } = this.view.getTransform();
    return [Math.round((left - x) / scale), Math.round((top - y) / scale)];
  }

  pointOf({ clientX, clientY }) {
    const { left, top } = this.board.viewport.getBoundingClientRect();
    return this.pointAt(clientX - left, clientY - top);
  }

  get centre() {
    return this.pointAt(this.size[0] / 2, this.size[1] / 2);
  }

  shows([x, y], width = 0, height = 0) {
    const [left, top] = this.pointAt(0, 0);
    const [right, bottom] = this.pointAt(...this.size);
    return x + width > left && x < right && y + height > top && y < bottom;
  }

  reveal(point) {
    if (!this.shows(point)) this.lookAt(point);
  }

  dress() {
    this.view.moveBy(0, 0);
  }

  dispose() {
    this.observer.disconnect();
    this.view.dispose();
  }
}
