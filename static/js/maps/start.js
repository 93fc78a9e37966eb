// A table with no map never loads the scripts for one.
import { bus } from "../table/socket.js";

let loading;

bus.on("drawn", (root) => {
  if (!loading && root.querySelector(".map")) loading = import("./boards.js");
});
