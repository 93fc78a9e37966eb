// Once a character is imported, the dialogs that led there would hide that it has arrived.
import { bus } from "../table/socket.js";

bus.on("uploaded", (form) => {
  if (form.id !== "import-character") return;
  for (const dialog of [...document.querySelectorAll("dialog[open]")].reverse()) dialog.close();
});
