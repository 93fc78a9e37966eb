// Odds and other previews, asked for again whenever their form or the table changes.
import { formFields } from "./commands.js";
import { formId } from "./drafts.js";
import { bus, send } from "./socket.js";

const PAUSE_MS = 120;
const stale = new Set();

function refresh(form) {
  if (!form || !("preview" in form.dataset)) return;
  if (!stale.size) setTimeout(ask, PAUSE_MS);
  stale.add(form);
}

function ask() {
  for (const form of [...stale].filter((each) => each.isConnected)) {
    send({
      type: "preview",
      key: formId(form),
      name: form.dataset.preview || form.dataset.command,
      fields: formFields(form),
    });
  }
  stale.clear();
}

bus.on("reply", ({ key, html, refusal }) => {
  const output = document.getElementById(key)?.querySelector("[data-preview-output]");
  const shown = html ?? refusal;
  if (!output || output.shown === shown) return;
  output.shown = shown;
  if (refusal)
    output.replaceChildren(Object.assign(document.createElement("p"), { className: "hint", textContent: refusal }));
  else output.innerHTML = html;
});

bus.on("form", refresh);
bus.on("seq", () => document.querySelectorAll("form[data-preview]").forEach(refresh));
