// The corners of a drag or a ruler.
import { lengthOf } from "./shapes.js";

const MOST = 20;

export class Waypoints {
  via = [];

  constructor(board, start, span = 1) {
    this.start = this.at = start;
    this.near = (board.grid.cell * Math.min(span, 1)) / 2;
  }

  /** Going back onto the corner before the last takes the last away. */
  reach(point) {
    this.at = point;
    if (this.via.length && lengthOf(point, this.via.at(-2) ?? this.start) < this.near) this.via.pop();
  }

  add() {
    if (this.via.length < MOST && lengthOf(this.at, this.via.at(-1) ?? this.start) >= this.near) this.via.push(this.at);
  }

  get path() {
    return [this.start, ...this.via, this.at];
  }
}
