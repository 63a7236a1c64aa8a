// The editor, with the answer beside it.
import { answer } from "../answer/panel.js";
import { h } from "../dom.js";
import { boardPicture } from "../drawing.js";
import { state } from "../state.js";
import { attempt, editor, refresh } from "./actions.js";
import { field } from "./controls.js";
import { save } from "./files.js";
import { permits } from "./permits.js";
import { powers } from "./powers.js";
import { tiles } from "./tiles.js";

const IN_THE_INDEX = 7; // sections; the rest are reached together

function board(section) {
  const caption = `The city for ${state.rules.players} players, with each colour's huts. ◆ is a trade point, and ✚ the church site.`;
  return [h("figure.city", boardPicture(state.rules.city), h("figcaption", caption)), section.fields.map(field)];
}

const OWN_LOOK = { permits, buildings: tiles, powers, board };
const isChanged = ({ fields, tiles = [], removed = [], powers = [] }) =>
  removed.length > 0 ||
  [...fields, ...tiles, ...powers.flatMap((power) => power.fields)].some(({ changed }) => changed);

function index(sections) {
  const entries = [
    ...sections.slice(0, IN_THE_INDEX).map((each) => [each.title, [each]]),
    ["Other", sections.slice(IN_THE_INDEX)],
  ];
  const jump = (name) => {
    const target = document.getElementById(`section-${name}`);
    target.scrollIntoView();
    target.focus({ preventScroll: true });
  };
  return h(
    "nav.index",
    { "aria-label": "Sections" },
    entries.map(([title, some]) =>
      h("button", { class: { changed: some.some(isChanged) }, onclick: () => jump(some[0].name) }, title),
    ),
    h("button.skip", { onclick: () => jump("answer") }, "To the answer"),
  );
}

export function view() {
  const { form } = state.rules;
  const section = (each) =>
    h(
      "section",
      { key: each.name, id: `section-${each.name}`, tabindex: -1, "aria-label": each.title },
      h("h2", each.title),
      OWN_LOOK[each.name]?.(each) ?? each.fields.map(field),
    );
  return [h(".editor", index(form), form.map(section)), answer()];
}

/** The rules may have been changed from another browser. */
export function onNews({ answer: task }) {
  if (task?.state === "done" && task.question !== state.rules.question && !editor.pending) refresh();
}

export function onKey({ key, ctrlKey, metaKey, shiftKey, target }) {
  const by = { z: shiftKey ? 1 : -1, y: 1 }[key.toLowerCase()];
  if (!(ctrlKey || metaKey) || !(by || key === "s")) return false;
  if (editor.typed.has(target.name)) target.dispatchEvent(new Event("change"));
  by ? attempt("step", { by }) : save();
  return true;
}
