// "Preview" swaps a post's box for the post as it will read. A long text is sent to be drawn only then.
import { formId } from "../table/drafts.js";
import { bus } from "../table/socket.js";

const proofing = new Set();

function dress(form) {
  const button = form.querySelector("[data-proof]");
  if (!button) return;
  form.toggleAttribute("data-preview", proofing.has(formId(form)));
  button.textContent = proofing.has(formId(form)) ? "Keep writing" : "Preview";
}

function setProofing(form, on) {
  if (on) proofing.add(formId(form));
  else proofing.delete(formId(form));
  dress(form);
  bus.emit("form", form);
}

document.addEventListener("click", ({ target }) => {
  const form = target.closest("[data-proof]")?.form;
  if (!form) return;
  setProofing(form, !proofing.has(formId(form)));
  form.elements.text.focus();
});

function stopProofing() {
  for (const form of document.querySelectorAll("form[data-preview]:has([data-proof])")) setProofing(form, false);
}

bus.on("form", dress);
document.addEventListener("submit", stopProofing);
addEventListener("hashchange", stopProofing);
