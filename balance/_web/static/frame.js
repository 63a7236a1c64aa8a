// What stands above every view: the rules' name, the tabs, Undo and Save, and news that cannot wait.
import { h } from "./dom.js";
import { attempt } from "./rules/actions.js";
import { openDialog, save, saveAs } from "./rules/files.js";
import { state } from "./state.js";
import { isBusy, prose } from "./widgets.js";

const TABS = { rules: "Rules", studies: "Studies", play: "Play" };

export function header(current) {
  const { source, file, unsaved, undo, redo } = state.rules;
  const running = state.news.studies.filter(isBusy).length;
  const tab = ([name, words]) =>
    h(
      "a",
      { href: `#${name}`, "aria-current": name === current ? "page" : null },
      words,
      name === "studies" && running > 0 && h("span.badge", { title: "Under way" }, running),
    );
  return h(
    "header.top",
    h(
      ".title",
      h("p.kicker", "Elasund · workbench"),
      h(
        "h1",
        h(
          "button.plain",
          { title: "Start from other rules", onclick: openDialog },
          h("b", file ?? source),
          h("span", " ▾"),
        ),
      ),
    ),
    h("nav.tabs", { "aria-label": "Views" }, Object.entries(TABS).map(tab)),
    h(".buttons", { class: { unseen: current !== "rules" } }, [
      h("button", { disabled: !undo, title: "Ctrl+Z", onclick: () => attempt("step", { by: -1 }) }, "Undo"),
      h("button", { disabled: !redo, title: "Ctrl+Y", onclick: () => attempt("step", { by: 1 }) }, "Redo"),
      file && h("button", { onclick: saveAs }, "Save as"),
      h(
        "button",
        { class: { main: unsaved }, disabled: file && !unsaved, title: "Ctrl+S", onclick: save },
        file && !unsaved ? "Saved" : "Save",
      ),
    ]),
  );
}

export function banners() {
  const { compiling, trouble } = state.news.server,
    edited = state.rules.editedElsewhere;
  const banner = (kind, ...content) => h(`.banner.${kind}`, { role: "status" }, content);
  return h(
    ".banners",
    state.offline &&
      banner(
        "alarm",
        prose([
          "The workbench has stopped, and your work is kept. Run `balance serve`, and open the address that it prints.",
        ]),
      ),
    !state.offline &&
      compiling &&
      banner("calm", h("i.spinner"), `Compiling ${compiling}. This happens once, and takes up to a minute.`),
    trouble && banner("alarm", trouble),
    edited &&
      banner(
        "alarm",
        `${edited} was edited elsewhere, and the editor still has its earlier rules. `,
        h("button", { onclick: () => attempt("catch-up", {}) }, "Take up those edits"),
      ),
  );
}
