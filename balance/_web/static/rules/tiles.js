// The tiles as a table. A row unfolds to all of its keys.
import { h } from "../dom.js";
import { redraw } from "../state.js";
import { askName, capital, problem } from "../widgets.js";
import { attempt, edit, editor, send } from "./actions.js";
import { field, messages } from "./controls.js";
import { stepper } from "./stepper.js";

const HEADINGS = ["Tile", "Cost", "Permits", "Copies", "Cubes", "Pays gold", "Pays influence"];
const SUPPLY = { starter: "starts on the board", player: "each player's", neutral: "shared" };
const part = (group, name) => group.items.find(({ key }) => key === `${group.key}.${name}`);
const summary = (control) =>
  control.items ? control.items.map(summary).join(control.kind === "counts" ? " / " : ", ") : control.value;

function toggle(key) {
  editor.unfolded.delete(key) || editor.unfolded.add(key);
  redraw();
}

function shape({ width, height }) {
  const squares = Array.from({ length: width * height }, () => h("i"));
  return h("span.shape", { "aria-hidden": true }, h("span", { style: { "--across": width } }, squares));
}

function cell(tile, control, options = { buttons: false }) {
  if (control.kind === "number") return stepper(control, options);
  return h(
    "button.small",
    { class: { changed: control.changed }, "aria-label": control.label, onclick: () => toggle(tile.key) },
    summary(control),
  );
}

/** As a count. Which row each cube stands in is in the unfolded row. */
function cubes(tile) {
  const rows = part(tile, "cube_rows");
  if (rows.kind !== "list") return cell(tile, rows);
  const listed = (wanted) => Array.from({ length: Math.min(wanted, 99) }, (_, at) => rows.items[at]?.value ?? 0);
  const settings = (wanted) => ({ [rows.key]: Number.isInteger(wanted) && wanted >= 0 ? listed(wanted) : wanted });
  return stepper(
    { ...rows, label: `Cubes of the ${tile.caption}`, value: rows.items.length, min: 0, max: 9 },
    { buttons: false, settings },
  );
}

function rows(tile) {
  const { key, caption, tile: facts } = tile,
    isOpen = editor.unfolded.has(key),
    isBuilt = facts.supply !== "starter";
  const income = part(tile, "income");
  const about = [
    `${facts.width} × ${facts.height}`,
    tile.isNew ? "new" : SUPPLY[facts.supply],
    facts.protected && "protected",
  ];
  const name = h(
    "button.plain.tile",
    { "aria-expanded": isOpen, onclick: () => toggle(key) },
    shape(facts),
    h("span", h("b", capital(caption)), h("small", about.filter(Boolean).join(", "))),
  );
  const whole = () =>
    h(
      ".unfolded",
      tile.items.map(field),
      problem(editor.errors.get(key)),
      h("button.small", { onclick: () => edit(key, { set: { [key]: false } }) }, `Remove the ${caption}`),
    );
  return h(
    "tbody",
    { key, class: { changed: tile.changed } },
    h(
      "tr",
      h("th", { scope: "row" }, name),
      h("td", isBuilt && cell(tile, part(tile, "cost"), {})),
      ["permits", "copies"].map((each) => h("td", isBuilt && cell(tile, part(tile, each)))),
      h("td", cubes(tile)),
      ["gold", "influence"].map((card) => h("td", cell(tile, part(income, card)))),
    ),
    h("tr.more", h("td", { colspan: HEADINGS.length }, isOpen ? whole() : messages(tile))),
  );
}

/** For a new tile or power, which starts out as `model`. */
export function askToAdd(section, noun, about, taken, model) {
  const fold = (name) => name.trim().toLowerCase().replace(/[\s-]/g, "_");
  async function accept(name) {
    if (taken.some((each) => fold(each.name) === fold(name)))
      throw new Error(`There is a ${noun} of that name already.`);
    await send("edit", { set: { [`${section}.${JSON.stringify(name.trim())}`]: model } });
  }
  askName({ title: `A new ${noun}`, about, label: "Name", name: "", verb: "Add", accept });
}

export function tiles(section) {
  const about = "It starts as a shared 2 × 1 tile with one cube. Click its name in the table to change its size.";
  return [
    h(
      "table.tiles",
      h(
        "thead",
        h(
          "tr",
          HEADINGS.map((words) => h("th", { scope: "col" }, words)),
        ),
      ),
      section.tiles.map(rows),
    ),
    h(
      ".lengths",
      section.newTile &&
        h(
          "button.small",
          { onclick: () => askToAdd("buildings", "tile", about, section.tiles, section.newTile) },
          "+ Add a tile",
        ),
      section.removed.map(({ key, caption }) =>
        h("button.was", { onclick: () => attempt("revert", { name: key }) }, `↺ Bring back the ${caption}`),
      ),
    ),
  ];
}
