// Starts the page, and puts its three views in their frame.
import { h, patch } from "./dom.js";
import { banners, header } from "./frame.js";
import * as play from "./play/page.js";
import { refresh } from "./rules/actions.js";
import * as rules from "./rules/page.js";
import { arrive, listen } from "./server.js";
import { paintWith, redraw, state } from "./state.js";
import * as studies from "./studies/page.js";
import { closeDialog, problem } from "./widgets.js";

const VIEWS = { rules, studies, play };
const app = document.getElementById("app");
const viewName = () => (Object.hasOwn(VIEWS, location.hash.slice(1)) ? location.hash.slice(1) : "rules");

function paint() {
  if (!state.rules) return;
  const name = viewName(),
    { dialog, toast } = state;
  document.title = `${state.rules.unsaved ? "• " : ""}${state.rules.file ?? state.rules.source} · Elasund workbench`;
  patch(app, [
    header(name),
    banners(),
    h(`main.${name}`, { key: name }, VIEWS[name].view()),
    dialog && h("dialog", { oncancel: closeDialog, draw: (node) => node.open || node.showModal() }, dialog()),
    h(".toasts", { role: "status" }, toast && h("p", { class: { problem: toast.isError } }, toast.text)),
  ]);
}

function enter() {
  VIEWS[viewName()].enter?.();
  redraw();
}

function onKey(event) {
  if (state.dialog || event.defaultPrevented || event.altKey) return;
  if (VIEWS[viewName()].onKey?.(event)) event.preventDefault();
}

try {
  paintWith(paint);
  await arrive();
  listen((fresh) => Object.values(VIEWS).forEach((view) => view.onNews?.(fresh)));
  addEventListener("hashchange", enter);
  addEventListener("keydown", onKey);
  addEventListener("focus", refresh); // a file may have been edited meanwhile
  enter();
} catch (error) {
  patch(app, [h(".banner", problem(error.message))]);
}
