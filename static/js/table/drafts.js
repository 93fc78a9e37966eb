// What a user has typed or ticked and not yet sent. It outlives redraws and reloads.
import { defaultsOf, setValues, valuesOf } from "./fields.js";
import { bus } from "./socket.js";

export const formId = (form) => form.getAttribute("id"); // a field named "id" would shadow the property
const keyOf = (id) => `draft:${document.body.dataset.path}:${id}`;
// Each tab works on its own copy, so that none overwrites or clears what is being typed in another. A `data-draft`
// form also leaves one in localStorage, which a tab that has none starts from.
const own = new Map();

function stored(id) {
  if (!own.has(id)) own.set(id, sessionStorage.getItem(keyOf(id)) ?? localStorage.getItem(keyOf(id)) ?? "{}");
  return own.get(id);
}

export const draftOf = (form) => JSON.parse(stored(formId(form)));

export function remember(form, name, change = {}) {
  const [id, draft] = [formId(form), draftOf(form)];
  draft[name] = { was: defaultsOf(form, name), ...draft[name], values: valuesOf(form, name), ...change };
  own.set(id, JSON.stringify(draft));
  sessionStorage.setItem(keyOf(id), own.get(id));
  if ("draft" in form.dataset) localStorage.setItem(keyOf(id), own.get(id));
}

export function forget(id) {
  if (localStorage.getItem(keyOf(id)) === stored(id)) localStorage.removeItem(keyOf(id));
  sessionStorage.removeItem(keyOf(id));
  own.set(id, "{}");
}

export function restore(form) {
  for (const [name, { values }] of Object.entries(draftOf(form))) setValues(form, name, values);
}

export const edits = (form) =>
  Object.fromEntries(Object.entries(draftOf(form)).filter(([, { values, was }]) => `${values}` !== `${was}`));

for (const type of ["input", "change"]) {
  document.addEventListener(
    type,
    ({ target }) => target.form?.dataset.command && target.name && remember(target.form, target.name),
    true,
  );
}

// In a form that keeps its values, a `data-clears` field belongs to one sending.
bus.on("answered", ({ form: id, refusal }) => {
  const form = id && !refusal ? document.getElementById(id) : null;
  if (!form?.querySelector("[data-clears]")) return;
  for (const { name } of form.querySelectorAll("[data-clears]")) {
    setValues(form, name, defaultsOf(form, name));
    remember(form, name);
  }
  bus.emit("form", form);
});
