// Sends a chosen file to be read, and again to be imported once the GM has seen what it holds.
const MEGABYTE = 1024 * 1024;
let chosen;

function say(output, className, textContent) {
  output.replaceChildren(Object.assign(document.createElement("p"), { className, textContent }));
}

async function send(output, confirmed) {
  const file = chosen;
  const body = new FormData();
  body.set("file", file);
  if (confirmed) body.set("confirm", confirmed);
  say(output, "hint", `${confirmed ? "Importing" : "Reading"} ${file.name}…`);
  const headers = { "X-CSRFToken": document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "" };
  const response = await fetch("library/upload", { method: "POST", body, headers }).catch(() => null);
  const html = response?.ok ? await response.text() : "";
  if (file !== chosen) return;
  if (html) output.innerHTML = html;
  else if (response?.status === 413)
    say(output, "refusal", "That file is more than the proxy in front of Paddock lets through. Ask the host.");
  else say(output, "refusal", "The server did not answer as it should. Reload the page and try again.");
}

document.addEventListener("change", async ({ target }) => {
  const holder = target.closest("[data-library-import]");
  const [file] = target.files ?? [];
  if (!holder || !file) return;
  const output = holder.querySelector("[role=status]");
  const { megabytes } = holder.dataset;
  // A copy, so that what is imported is what was shown, even if the spreadsheet is saved again meanwhile.
  chosen = file.size <= megabytes * MEGABYTE && new File([await file.arrayBuffer()], file.name);
  target.value = "";
  if (chosen) send(output);
  else say(output, "refusal", `That file is too large. The limit is ${megabytes} MB.`);
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-library-import] [data-import]");
  if (button) send(button.closest("[role=status]"), button.dataset.import);
});
