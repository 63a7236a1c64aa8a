// Small parts that every view uses.
import { h } from "./dom.js";
import { state, update } from "./state.js";

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const count = (number) => number.toLocaleString("en");
export const isBusy = (task) => task?.state === "waiting" || task?.state === "working";
export const problem = (text) => text && h("p.problem", { role: "alert" }, prose([text]));
export const agreement = (mark) => mark && h(`span.agreement.${mark}`, mark);

/** Text with `code` in it, and figures as [number, unit, interval]. */
export const prose = (parts) =>
  parts.map((part) =>
    Array.isArray(part)
      ? [h("b", part[0] + part[1]), part[2] && [" ", h("span.interval", part[2])]]
      : part.split(/`([^`]+)`/).map((piece, index) => (index % 2 ? h("code", piece) : piece)),
  );

export const bar = (share, label) =>
  h(
    ".bar",
    { role: "progressbar", "aria-label": label, "aria-valuenow": Math.round(100 * share) },
    h("i", { style: { width: `${100 * share}%` } }),
  );

export const shareOf = (task) => (task.total ? task.done / task.total : 0);

/** One of a few, as a row of buttons. Options are [value, words]. */
export const segments = (label, options, isChosen, choose) =>
  h(
    ".segments",
    { role: "group", "aria-label": label },
    options.map(([value, words]) =>
      h("button", { "aria-pressed": isChosen(value), onclick: () => choose(value) }, words),
    ),
  );

/** Options are [value, words], or { title, options } for a group. */
export function select(label, options, value, choose, props = {}) {
  const entry = (each) =>
    Array.isArray(each)
      ? h("option", { value: each[0] }, each[1])
      : h("optgroup", { label: each.title }, each.options.map(entry));
  return h(
    "select",
    { "aria-label": label, value, onchange: ({ target }) => choose(target.value), ...props },
    options.map(entry),
  );
}

export const checkbox = (words, checked, choose) =>
  h("label.check", h("input", { type: "checkbox", checked, onchange: ({ target }) => choose(target.checked) }), words);

/** A text field for one property of an object. */
export const input = (owner, name, props) =>
  h("input", {
    value: owner[name],
    autocomplete: "off",
    oninput: ({ target }) => update(owner, { [name]: target.value }),
    ...props,
  });

export const submitting = (action) => (event) => {
  event.preventDefault();
  action();
};

export function closeDialog() {
  document.querySelector("dialog")?.close(); // which gives the focus back
  update(state, { dialog: null });
}

/** Ask for a name. The dialog stays, with the message, if `accept` fails. */
export function askName({ title, about, label, name, verb, accept }) {
  const form = { name, error: null };
  const submit = () => accept(form.name).then(closeDialog, (error) => update(form, { error: error.message }));
  const dialog = () =>
    h(
      "form",
      { onsubmit: submitting(submit) },
      h("h2", title),
      h("p.note", about),
      h("label.stacked", label, input(form, "name", { required: true, onfocus: ({ target }) => target.select() })),
      problem(form.error),
      h(".buttons", h("button.main", { type: "submit" }, verb), h("button", { onclick: closeDialog }, "Cancel")),
    );
  update(state, { dialog });
}
