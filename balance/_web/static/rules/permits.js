// The permits, with their costs large at the top.
import { h } from "../dom.js";
import { problem } from "../widgets.js";
import { editor } from "./actions.js";
import { field, lengthButtons, menu, messages, was } from "./controls.js";
import { stepper } from "./stepper.js";

function token(control) {
  const value = control.caption.replace("-permit", "").replace(" ", "");
  return h(
    ".token",
    { key: control.key, class: { changed: control.changed } },
    h("span.disc", { title: `The ${control.caption}` }, value),
    stepper(control),
    h(".before", was(control)),
  );
}

export function permits(section) {
  const [costs, ...others] = section.fields;
  const lengths = { ...section, key: "permits", label: "Permits" };
  return [
    h(
      "div",
      costs.kind === "list"
        ? [
            h(".lead", h("p.note", "What each token costs to place, in gold."), menu(costs)),
            h(".tokens", costs.items.map(token)),
            messages(costs),
          ]
        : field(costs),
    ),
    others.map(field),
    lengthButtons(lengths, ["+ Add a permit", "− Remove the last"]),
    problem(editor.errors.get("permits")),
  ];
}
