// Sends a chosen file to be read, and again to be imported once the GM has seen what it holds.
import { csrfToken } from "../csrf.js";

const MEGABYTE = 1024 * 1024;
let chosen;
let requests = 0;

function say(output, className, textContent) {
  output.replaceChildren(Object.assign(document.createElement("p"), { className, textContent }));
}

// `option` is the control that was just changed. The preview stays up until the new one arrives.
async function send(output, { confirmed, option } = {}) {
  const file = chosen;
  const body = new FormData();
  body.set("file", file);
  if (confirmed) body.set("confirm", confirmed);
  for (const { name, value } of output.querySelectorAll("input:checked")) body.set(name, value);
  if (!option) say(output, "hint", `${confirmed ? "Importing" : "Reading"} ${file.name}…`);
  const mine = ++requests;
  const headers = { "X-CSRFToken": csrfToken() };
  const response = await fetch("library/upload", { method: "POST", body, headers }).catch(() => null);
  const html = response?.ok ? await response.text() : "";
  if (file !== chosen || mine !== requests) return;
  if (html) {
    output.innerHTML = html;
    const same = ({ name, value }) => name === option?.name && value === option.value;
    [...output.querySelectorAll("input")].find(same)?.focus();
  } else if (response?.status === 413)
    say(output, "refusal", "That file is more than the proxy in front of Paddock lets through. Ask the host.");
  else say(output, "refusal", "The server did not answer as it should. Reload the page and try again.");
}

document.addEventListener("change", async ({ target }) => {
  const holder = target.closest("[data-library-import]");
  const [file] = target.files ?? [];
  const output = holder?.querySelector("[role=status]");
  if (output?.contains(target)) send(output, { option: target });
  if (!holder || !file) return;
  output.replaceChildren();
  const { megabytes } = holder.dataset;
  // A copy, so that what is imported is what was shown, even if the spreadsheet is saved again meanwhile.
  chosen = file.size <= megabytes * MEGABYTE && new File([await file.arrayBuffer()], file.name);
  target.value = "";
  if (chosen) send(output);
  else say(output, "refusal", `That file is too large. The limit is ${megabytes} MB.`);
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-library-import] [data-import]");
  if (button) send(button.closest("[role=status]"), { confirmed: button.dataset.import });
});
