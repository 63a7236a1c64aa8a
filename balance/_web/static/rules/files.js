// Choosing the starting rules, and saving.
import { h } from "../dom.js";
import { call } from "../server.js";
import { complain, state, toast, update } from "../state.js";
import { askName, closeDialog, problem } from "../widgets.js";
import { send } from "./actions.js";

async function chooseScenario(title, about, path) {
  const found = await call("scenarios"),
    shown = { error: null };
  const choose = (name) => send(path, { name }).then(closeDialog, (error) => update(shown, { error: error.message }));
  const list = (names) =>
    h(
      ".choices",
      names.map((name) => h("button", { onclick: () => choose(name) }, name)),
    );
  const dialog = () => [
    h("h2", title),
    h("p.note", about),
    problem(shown.error),
    h("h3", "In this folder"),
    found.files.length ? list(found.files) : h("p.note", "No scenario files yet. Save writes one."),
    h("h3", "Shipped"),
    list(found.shipped),
    h(".buttons", h("button", { onclick: closeDialog }, "Cancel")),
  ];
  update(state, { dialog });
}

export const openDialog = () =>
  chooseScenario(
    "Start from",
    "Your changes will be measured against these rules. Undo brings back the ones you have now.",
    "open",
  ).catch(complain);

export const againstDialog = () =>
  chooseScenario("Compare against", "The rules in the editor stay as they are.", "against").catch(complain);

const saveTo = (name) => send("save", { name }).then(() => toast(`Saved ${state.rules.file}.`));

export const saveAs = () =>
  askName({
    title: "Save these rules",
    about: `The file extends ${state.rules.source}, and holds only your changes.`,
    label: "File name",
    name: "my-rules",
    verb: "Save",
    accept: saveTo,
  });

export const save = () => (state.rules.file ? saveTo(null).catch(complain) : saveAs());
