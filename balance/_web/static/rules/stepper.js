// A whole number with − and +. The arrow keys step it too, and Escape drops what was typed.
import { h } from "../dom.js";
import { redraw } from "../state.js";
import { edit, editor, forget } from "./actions.js";

const TYPING_PAUSE = 700; // milliseconds
const FIRST_LIMIT = "6"; // where there was none
const isWhole = (text) => /^\s*[-+−]?\d{1,15}\s*$/.test(text);
const numberIn = (text) => Number(text.replace("−", "-"));
let timer;

/** `settings` turns the value into what is sent. Without `buttons` it is a bare field, for a table. */
export function stepper(control, { buttons = true, settings = (value) => ({ [control.key]: value }) } = {}) {
  const { key, label, min, max, optional } = control,
    stored = String(control.value ?? "");
  const text = editor.typed.get(key) ?? stored;

  function commit(typed) {
    clearTimeout(timer);
    if (typed === stored && !editor.pending) return forget(key);
    editor.typed.set(key, typed);
    edit(key, { set: settings(isWhole(typed) ? numberIn(typed) : optional && !typed.trim() ? "none" : typed) });
  }
  function step(by) {
    const now = editor.typed.get(key) ?? stored;
    if (optional && !now) return commit(FIRST_LIMIT);
    const next = (isWhole(now) ? numberIn(now) : Number(stored)) + by;
    commit(optional && next < min ? "" : String(Math.max(min, Math.min(next, max ?? next))));
  }
  function onInput({ target }) {
    editor.typed.set(key, target.value);
    clearTimeout(timer);
    if (isWhole(target.value)) timer = setTimeout(() => commit(target.value), TYPING_PAUSE);
    redraw();
  }
  function onKey(event) {
    if (!["ArrowUp", "ArrowDown", "Escape"].includes(event.key)) return;
    event.preventDefault();
    clearTimeout(timer);
    event.key === "Escape" ? forget(key) : step(event.key === "ArrowUp" ? 1 : -1);
  }
  const button = (by, sign, word, disabled) =>
    buttons &&
    h("button", { tabindex: -1, "aria-label": `${label}: ${word}`, disabled, onclick: () => step(by) }, sign);

  return h(
    ".stepper",
    { class: { changed: control.changed, refused: editor.errors.has(key), long: text.length > 3 } },
    button(-1, "−", "less", text === (optional ? "" : String(min))),
    h("input", {
      value: text,
      name: key,
      role: "spinbutton",
      inputmode: min < 0 ? null : "numeric",
      autocomplete: "off",
      placeholder: optional && "none",
      "aria-label": label,
      "aria-invalid": editor.errors.has(key),
      "aria-valuenow": control.value,
      "aria-valuemin": min,
      "aria-valuemax": max,
      oninput: onInput,
      onkeydown: onKey,
      onchange: ({ target }) => commit(target.value),
      onfocus: ({ target }) => target.select(),
    }),
    button(1, "+", "more", text === String(max)),
  );
}
