// Pan and zoom, and the sums between the screen's pixels and the map's.
import "../../vendor/panzoom/panzoom.min.js";

export class Camera {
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

  size = [0, 0];

  get scale() {
    return this.view.getTransform().scale;
  }

  /** A view that shows the whole map goes on doing so; any other keeps its centre. */
  resized() {
    const { clientWidth, clientHeight } = this.board.viewport;
    if (!clientWidth || !clientHeight) return;
    const centre = this.centre;
    const untouched = !this.fitted || this.fitted === JSON.stringify(this.view.getTransform());
    this.size = [clientWidth, clientHeight];
    if (untouched) this.fit();
    else this.lookAt(centre);
  }

  fit() {
    const { width, height } = this.board;
    const scale = Math.min(this.size[0] / width, this.size[1] / height);
    this.view.setMinZoom(scale / 2);
    this.view.getTransform().scale = scale;
    this.lookAt([width / 2, height / 2]);
    this.fitted = JSON.stringify(this.view.getTransform());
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
