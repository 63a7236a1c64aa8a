// Studies: a form and the history, or one report.
import { h } from "../dom.js";
import { toast } from "../state.js";
import { loadHistory, read, shelf } from "./actions.js";
import { loadOffers, studyForm } from "./forms.js";
import { history, queue } from "./lists.js";
import { reader } from "./reader.js";

const seen = new Set(); // finished studies

export function enter() {
  loadHistory();
  loadOffers();
}

export function onNews({ studies = [] }) {
  for (const { name, title, folder } of studies.filter((study) => study.folder && !seen.has(study.name))) {
    seen.add(name);
    if (shelf.history) loadHistory();
    if (!shelf.awaited.delete(name)) continue;
    const wouldInterrupt =
      location.hash !== "#studies" || shelf.open || document.activeElement.matches("input:not([type]), select");
    wouldInterrupt ? toast(`Finished: ${title}. It is in the history.`) : read(folder);
  }
}

export const view = () =>
  shelf.open
    ? reader(shelf.open)
    : h(".columns", h("section", h("h2", "A new study"), studyForm()), h("section", queue(), history()));
