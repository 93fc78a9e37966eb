// What a user has typed or ticked and not yet sent. It outlives redraws and reloads.
import { defaultsOf, setValues, valuesOf } from "./fields.js";

export const formId = (form) => form.getAttribute("id"); // a field named "id" would shadow the property
const keyOf = (id) => `draft:${document.body.dataset.path}:${id}`;
const storeOf = (form) => ("draft" in form.dataset ? localStorage : sessionStorage);

export const draftOf = (form) => JSON.parse(storeOf(form).getItem(keyOf(formId(form))) ?? "{}");

export function remember(form, name, change = {}) {
  const draft = draftOf(form);
  draft[name] = { was: defaultsOf(form, name), ...draft[name], values: valuesOf(form, name), ...change };
  storeOf(form).setItem(keyOf(formId(form)), JSON.stringify(draft));
}

export function forget(id) {
  for (const store of [localStorage, sessionStorage]) store.removeItem(keyOf(id));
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
