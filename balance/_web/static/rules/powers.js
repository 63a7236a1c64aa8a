// The house rules, and a card for each power.
import { h } from "../dom.js";
import { problem, select } from "../widgets.js";
import { edit, editor } from "./actions.js";
import { field } from "./controls.js";
import { askToAdd } from "./tiles.js";

function power({ key, caption, fields, more }) {
  const options = [["", "Change a price or limit for the holder…"], ...more.map((each, index) => [index, each.label])];
  return h(
    ".power",
    { key },
    h(
      ".lead",
      h("h3", caption),
      h(
        "button.small",
        { "aria-label": `Remove ${caption}`, onclick: () => edit(key, { set: { [key]: false } }) },
        "Remove",
      ),
    ),
    fields.map(field),
    select(`${caption}: add an adjustment`, options, "", (index) => edit(key, { set: more[index].set })),
    problem(editor.errors.get(key)),
  );
}

export function powers(section) {
  const about =
    "A power gives its holder cards, or changes a price for them. It starts as 1 gold a turn for whoever is last.";
  return [
    h("p.note", "For a price ladder, or a value by seat or by player count, use ⋯ beside any rule."),
    section.fields.map(field),
    section.powers.map(power),
    h(
      ".lengths",
      section.newPower &&
        h(
          "button.small",
          { onclick: () => askToAdd("powers", "power", about, section.powers, section.newPower) },
          "+ Add a power",
        ),
    ),
  ];
}
