// The studies under way, and the history of the folder's results.
import { h } from "../dom.js";
import { state, update } from "../state.js";
import { bar, count, isBusy, problem, prose, shareOf } from "../widgets.js";
import { act, compareTicked, read, shelf } from "./actions.js";

const WHEN = new Intl.DateTimeFormat("en-GB", {
  weekday: "short",
  day: "numeric",
  month: "short",
  hour: "2-digit",
  minute: "2-digit",
});

function standing({ state: stage, label, done, total }) {
  if (stage === "waiting") return "Waiting for its turn.";
  if (stage === "stopped") return "Stopped. Its games so far are kept.";
  if (!total) return "Starting…";
  return done < total ? `${label}: ${count(done)} of ${count(total)} games` : "Working out the results…";
}

function underWay(study) {
  const button = (action, words) => h("button.small", { onclick: () => act(study.name, action) }, words);
  const buttons = isBusy(study)
    ? button("cancel", "Cancel")
    : [button("resume", "Resume"), button("dismiss", "Dismiss")];
  return h(
    "li",
    { key: study.name, "data-state": study.state },
    h(".lead", h("b", study.title), h(".buttons", buttons)),
    problem(study.error) || h("p.note", standing(study)),
    study.state === "working" && bar(shareOf(study), study.title),
  );
}

export function queue() {
  const studies = state.news.studies.filter((study) => study.state !== "done");
  return h("div", studies.length > 0 && [h("h2", "Under way"), h("ul.queue", studies.map(underWay))]);
}

function result({ folder, command, time, title, note, headline, changes }) {
  const tick = ({ target }) =>
    update(shelf, {
      ticked: [...shelf.ticked.filter((each) => each !== folder), ...(target.checked ? [folder] : [])].slice(-2),
    });
  return h(
    "li",
    { key: folder },
    h("input", {
      type: "checkbox",
      "aria-label": `Compare ${folder}`,
      checked: shelf.ticked.includes(folder),
      onchange: tick,
    }),
    h(
      "div",
      h("p.kicker", command, " · ", WHEN.format(new Date(time))),
      h("button.link.heading", { onclick: () => read(folder) }, title),
      note && h("p.remark", note),
      h("p.headline", prose([headline])),
      h("p.note.headline", [folder, ...changes].join(" · ")),
    ),
  );
}

export function history() {
  const { history: results, ticked } = shelf,
    isPair = ticked.length === 2;
  const compare = h(
    "button",
    { class: { main: isPair }, disabled: !isPair, onclick: compareTicked },
    isPair ? "Compare these two" : "Tick two to compare",
  );
  return [
    h(".lead.sticks", h("h2", "History"), results?.length > 1 && compare),
    results?.length === 0 &&
      h("p.note", "No results in this folder yet. Those of the command line will be listed here too."),
    h("ul.history", (results ?? []).map(result)),
  ];
}
