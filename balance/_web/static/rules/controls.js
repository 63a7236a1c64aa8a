// The controls that the server builds from the schema; rules/fields.py gives their form.
import { h } from "../dom.js";
import { update } from "../state.js";
import { problem, select } from "../widgets.js";
import { attempt, edit, editor } from "./actions.js";
import { stepper } from "./stepper.js";

const within = (control) => [control, ...(control.items ?? []).flatMap(within)];

export const messages = (control) => within(control).map(({ key }) => problem(editor.errors.get(key)));

/** What it was, as a button that brings that back. */
export function was(control) {
  if (!("was" in control)) return null;
  const restore = () => edit(control.key, { set: { [control.key]: control.was ?? "none" } });
  return h(
    "button.was",
    { "aria-label": `${control.label}: back to ${control.wasText}`, onclick: restore },
    `↺ ${control.wasText}`,
  );
}

export function menu({ key, label, actions = [] }) {
  if (!actions.length) return null;
  const isOpen = editor.menu === key,
    close = () => editor.menu === key && update(editor, { menu: null });
  function toggle({ currentTarget }) {
    currentTarget.focus();
    update(editor, { menu: isOpen ? null : key });
  }
  const handlers = {
    onmousedown: (event) => event.preventDefault(), // Safari would take the focus away, and so close it, before the click
    onkeydown: (event) => event.key === "Escape" && close(),
  };
  const onblur = ({ target, relatedTarget }) => target.closest(".menu")?.contains(relatedTarget) || setTimeout(close);
  return h(
    ".menu",
    handlers,
    h(
      "button.plain",
      { "aria-label": `${label}: other forms`, title: "Other forms", "aria-expanded": isOpen, onclick: toggle, onblur },
      "⋯",
    ),
    isOpen &&
      h(
        ".popup",
        actions.map(({ label: words, ...body }) =>
          h("button.plain", { onclick: () => edit(key, body), onblur }, words),
        ),
      ),
  );
}

export function lengthButtons({ key, label, longer, shorter }, [add, remove] = ["+ Add", "− Last"]) {
  const button = (set, words, name) =>
    set && h("button.small", { "aria-label": `${label}: ${name}`, onclick: () => edit(key, { set }) }, words);
  return (
    (longer || shorter) && h(".lengths", button(longer, add, "add one"), button(shorter, remove, "remove the last"))
  );
}

function item(control, isCrowded) {
  const forms = /^\d players$/.test(control.caption) && menu(control);
  return h(
    ".item",
    { key: control.key, class: { nested: Boolean(control.items) } },
    h("span.caption", control.caption),
    h(".value", inner(control, isCrowded), forms),
    was(control),
  );
}

export function inner(control, isCrowded = false) {
  const { key, label, value } = control,
    look = { name: key, class: { changed: control.changed } };
  const set = (next) => edit(key, { set: { [key]: next } });
  switch (control.kind) {
    case "number":
      return stepper(control, { buttons: !isCrowded });
    case "choice": {
      const options = control.options.map((option, index) => [index, option.label]);
      const choose = (index) => (editor.typed.set(key, index), edit(key, { set: control.options[index].set }));
      return select(label, options, editor.typed.get(key) ?? control.chosen, choose, look);
    }
    case "switch": {
      const flip = ({ target }) => (editor.typed.set(key, target.checked), set(target.checked));
      return h("input", {
        ...look,
        type: "checkbox",
        "aria-label": label,
        checked: editor.typed.get(key) ?? value,
        onchange: flip,
      });
    }
    case "text": {
      const onInput = ({ target }) => editor.typed.set(key, target.value);
      const props = {
        value: editor.typed.get(key) ?? value ?? "",
        oninput: onInput,
        onchange: ({ target }) => set(target.value),
      };
      return h("input.words", { ...look, ...props, "aria-label": label });
    }
    default: {
      const isDeep = control.items.some((each) => each.items);
      const items = control.items.map((each) => item(each, isCrowded || isDeep));
      return h(
        ".items",
        { role: "group", "aria-label": label, class: { deep: isDeep } },
        items,
        lengthButtons(control),
      );
    }
  }
}

/** One rule: its name, its controls, what it was, and its message. */
export function field(control) {
  const isWhole = control.changed && !control.isNew && !within(control).some((each) => "was" in each);
  const revert = () => attempt("revert", { name: control.key });
  return h(
    ".field",
    {
      key: control.key,
      class: { changed: control.changed, wide: within(control).length > 3 || control.kind === "list" },
    },
    h("span.name", control.caption),
    h(
      ".value",
      inner(control),
      was(control),
      isWhole && h("button.was", { "aria-label": `${control.label}: undo`, onclick: revert }, "↺"),
    ),
    h(".forms", menu(control)),
    messages(control),
  );
}
