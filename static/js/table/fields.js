// Reading and writing a form's controls by name.
const ticks = (control) => control.type === "checkbox" || control.type === "radio";
const isToggle = (control) => control.type === "checkbox" && !control.hasAttribute("value");

export const controlsOf = (form) => [...form.querySelectorAll("input[name], select[name], textarea[name]")];

/** One name can belong to several controls, of which those in a closed `data-when` do not count. */
function named(form, name) {
  const all = controlsOf(form).filter((control) => control.name === name);
  const open = all.filter((control) => !control.closest("[data-when][hidden]"));
  return open.length ? open : all;
}

function read(controls, isTicked, textOf) {
  return controls.flatMap((control) => {
    if (isToggle(control)) return String(isTicked(control));
    if (ticks(control)) return isTicked(control) ? control.value : [];
    return textOf(control);
  });
}

export const valuesOf = (form, name) =>
  read(
    named(form, name),
    (control) => control.checked,
    (control) => control.value,
  );

export const defaultsOf = (form, name) =>
  read(
    named(form, name),
    (control) => control.defaultChecked,
    (control) => control.defaultValue ?? (control.querySelector("[selected]") ?? control.options[0])?.value ?? "",
  );

export function setValues(form, name, values) {
  named(form, name).forEach((control, place) => {
    const value = values[place];
    if (isToggle(control)) control.checked = value === "true" && !control.closest("[data-why-not]");
    else if (ticks(control)) control.checked = values.includes(control.value) && !control.closest("[data-why-not]");
    else if (control.options) choose(control, value);
    else if (value !== undefined && control.type !== "file" && control.value !== value) control.value = value;
  });
}

function choose(select, value) {
  if (![...select.options].some((option) => option.value === value)) {
    // A whisper to a seat that has gone must be refused, not quietly said to everyone.
    if (!("insist" in select.dataset)) return;
    select.add(new Option("(no longer here)", value));
  }
  select.value = value;
}

function place(fields, name, value) {
  const path = name.replace(/\[\]$/, "").split(".");
  const last = path.pop();
  let holder = fields;
  for (const key of path) {
    holder[key] ??= Object.create(null);
    holder = holder[key];
  }
  holder[last] = value;
}

/** The command's fields. With `edited`, a form sends only those, and what each was. */
export function fieldsOf(form, edited) {
  const fields = Object.create(null);
  const live = controlsOf(form).filter((control) => !control.matches(":disabled"));
  for (const name of new Set(live.map((control) => control.name))) {
    const controls = live.filter((control) => control.name === name);
    if (edited && controls[0].type !== "hidden" && !edited[name]) continue;
    const mayBeBlank = controls[0].matches("textarea, input:not([type]), input[type=text]") && !name.endsWith("[]");
    const values = read(
      controls,
      (control) => control.checked,
      (control) => control.value,
    ).filter((value) => mayBeBlank || value !== "");
    if (name.endsWith("[]")) place(fields, name, values);
    else if (values.length) place(fields, name, isToggle(controls[0]) ? values[0] === "true" : values.at(-1));
    if (edited?.[name]) fields.was = { ...fields.was, [name]: edited[name].was.join(",") };
  }
  return fields;
}

export function addButton(fields, button) {
  if (button?.name) place(fields, button.name, button.value);
  return Object.assign(fields, JSON.parse(button?.dataset.fields ?? "{}"));
}

/** Not the Enter that ends a word in an IME. Safari sends that one after the composition has ended, with code 229. */
export const isEnter = (event) => event.key === "Enter" && !event.isComposing && event.keyCode !== 229;
