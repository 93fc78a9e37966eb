// Tells the table what this hand is doing, within the fifteen messages a second that a seat may send.
import { send } from "../table/socket.js";

const EVERY_MS = 100;
const STILL_MS = 800; // others let go of a drag that they hear nothing of

export const gesture = (name, fields) => send({ type: "gesture", key: "gesture", name, fields });

export class Broadcast {
  /** `fields` are read at each sending, so they may change. */
  constructor(name, fields) {
    this.send = () => {
      gesture(name, { ...fields, at: this.at });
      this.sent = { at: this.at, time: Date.now() };
    };
    this.timer = setInterval(() => {
      if (this.at && (this.at !== this.sent?.at || Date.now() - this.sent.time > STILL_MS)) this.send();
    }, EVERY_MS);
  }

  stop() {
    clearInterval(this.timer);
  }
}
