// The composer and its dice tray. The box empties at once, and gets its text back if that is refused.
import { clearRefusal, formFields, issue } from "./commands.js";
import { formId, remember } from "./drafts.js";
import { bus } from "./socket.js";

function write(form, text) {
  form.elements.text.value = text;
  remember(form, "text");
}

function say(form, text, about) {
  clearRefusal(form);
  document.getElementById("log-scroller").scrollTop = 0;
  issue("say", { ...formFields(form), text }, { form: formId(form), ...about });
}

document.addEventListener(
  "submit",
  (event) => {
    if (!("composer" in event.target.dataset)) return;
    event.preventDefault();
    const text = event.target.elements.text.value;
    if (!text.trim()) return;
    write(event.target, "");
    say(event.target, text, { typed: true });
  },
  true,
);

document.addEventListener("keydown", (event) => {
  if (!event.target.matches("[data-composer] textarea")) return;
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  // A post in a thread has paragraphs, so there it takes Ctrl or Cmd as well.
  if ("reading" in document.body.dataset && !event.ctrlKey && !event.metaKey) return;
  event.preventDefault();
  event.target.form.requestSubmit();
});

bus.on("answered", ({ refusal, typed, command, form: id }) => {
  const form = document.getElementById(id);
  if (refusal && typed && form) write(form, [command.fields.text, form.elements.text.value].filter(Boolean).join("\n"));
});

const tray = { dice: new Map(), number: 0 };

function notation() {
  const dice = [...tray.dice].map(([sides, count]) => `${count}d${sides}`).join("+");
  return dice && dice + (tray.number ? `${tray.number > 0 ? "+" : ""}${tray.number}` : "");
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("#dice-tray button");
  if (!button) return;
  const { addDie, addNumber, rollTray } = button.dataset;
  if (addDie) tray.dice.set(addDie, (tray.dice.get(addDie) ?? 0) + 1);
  else if (addNumber) tray.number += Number(addNumber);
  else {
    if (rollTray && !notation()) return;
    if (rollTray) {
      say(button.form, `${rollTray} ${notation()}`);
      button.closest("details").open = false;
    }
    Object.assign(tray, { dice: new Map(), number: 0 });
  }
  document.querySelector("#dice-tray output").textContent = notation() || "Tap dice to add them";
});
