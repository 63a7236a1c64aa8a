// One line that says how far the answer has come.
import { h } from "../dom.js";
import { attempt } from "../rules/actions.js";
import { atDesk } from "../server.js";
import { complain, state } from "../state.js";
import { bar, count, isBusy, problem, shareOf } from "../widgets.js";

function standing(task, figures) {
  const side = figures?.isComparison ? " a side" : "";
  const played = figures && `${count(figures.games)} games${side} by ${figures.bots.join(", ")} bots`;
  if (task?.state === "done" && figures) {
    return [`Final: ${played}${figures.expertGames ? `, and ${count(figures.expertGames)} by the experts` : ""}.`, 1];
  }
  if (task?.state === "stopped") return [figures ? `Stopped after ${played}.` : "Stopped.", 0];
  if (!figures) return [state.news.server.compiling ? "Waiting for the compile…" : "Playing…", 0];
  if (figures.games < figures.wanted)
    return [`So far: ${played}, of ${count(figures.wanted)}…`, figures.games / figures.wanted];
  if (!state.rules.experts || !task) return [`${played}.`, 1];
  const isTheirs = /expert/i.test(task.label);
  return [
    `The fast bots are done. ${isTheirs ? task.label : "Waiting for the experts"}…`,
    isTheirs ? shareOf(task) : 0,
  ];
}

export function progress(task, figures) {
  if (task?.state === "failed") return h(".progress", { "data-state": "failed" }, problem(task.error));
  const [words, share] = standing(task, figures),
    isFinal = task?.state === "done" && figures;
  return h(
    ".progress",
    { "data-state": isFinal ? "done" : task?.state === "stopped" ? "stopped" : "working" },
    h("p.note", { role: "status" }, words),
    isBusy(task) && h("button.link", { onclick: () => atDesk("stop", {}).catch(complain) }, "Stop"),
    task?.state === "stopped" && h("button.link", { onclick: () => attempt("ask", {}) }, "Start again"),
    bar(share, "Games played"),
  );
}
