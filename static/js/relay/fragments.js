// The relay's fragments sit in panels that come down the socket, where htmx would not notice them.
import { bus } from "../table/socket.js";

bus.on("drawn", (root) => {
  for (const fragment of root.querySelectorAll("#relay-settings, #relay-warning")) htmx.process(fragment);
});
