// What the rules in the editor do. Figures of any other rules keep only their labels, so that nothing jumps.
import { h } from "../dom.js";
import { attempt, editor } from "../rules/actions.js";
import { againstDialog } from "../rules/files.js";
import { complain, state, toast, update } from "../state.js";
import { fullReport } from "../studies/actions.js";
import { agreement, checkbox, prose, segments } from "../widgets.js";
import { progress } from "./progress.js";
import { card, table } from "./rows.js";

const panel = { isRaised: false }; // on a narrow screen, where it lies over the editor

function changes() {
  const { changes: listed, against: source } = state.rules;
  const against = h("button.link", { title: "Compare against other rules", onclick: againstDialog }, source);
  if (!listed.length)
    return h("p.note.unchanged", "These are the rules of ", against, ". Change one, and see what it does.");
  const entry = ({ text, key }) =>
    h(
      "li",
      h("span", text),
      h(
        "button.plain",
        { "aria-label": `Undo: ${text}`, title: "Undo this change", onclick: () => attempt("revert", { name: key }) },
        "↺",
      ),
    );
  return h(
    ".changes",
    h(
      "p.note",
      `${listed.length} change${listed.length > 1 ? "s" : ""} against `,
      against,
      listed.length > 1 && [" · ", h("button.link", { onclick: () => attempt("revert", {}) }, "undo all")],
    ),
    h("ul", listed.map(entry)),
  );
}

function command() {
  const text = state.rules.command;
  const copy = () => navigator.clipboard.writeText(text).then(() => toast("Copied the command."), complain);
  return h(
    ".command",
    h(
      ".buttons",
      h("button", { onclick: () => fullReport().catch(complain) }, "Write the full report"),
      text && h("button", { onclick: copy }, "Copy the command"),
    ),
    text && [h("p.note", "The same figures, from a terminal in this folder:"), h("pre", text)],
  );
}

function details(figures, isCurrent) {
  const finding = ({ words, agreement: mark }) => h("li", prose(words), " ", agreement(mark));
  const key = figures.isComparison
    ? "A dot is the change, and its line the 95% interval. Within the grey band a change is too small to matter. "
    : "Brackets hold 95% intervals. ";
  return [
    figures.groups.map((group) => table(group, figures, isCurrent)),
    h(
      "p.note",
      key,
      state.rules.experts && "◆ is the experts' figure: they confirm it, dispute it, or leave it open. ",
      "Bots played these games, and people may play differently.",
    ),
    isCurrent && figures.findings.length > 0 && [h("h3", "In words"), h("ul.findings", figures.findings.map(finding))],
  ];
}

export function answer() {
  const { rules, news } = state,
    mine = (about) => (!editor.pending && about?.question === rules.question ? about : null);
  const figures = news.figures ?? panel.last,
    isCurrent = Boolean(mine(news.figures));
  panel.last = figures;
  const settings = h(
    ".settings",
    h("span.note", "Players"),
    segments(
      "Players",
      rules.counts.map((each) => [each, each]),
      (each) => each === rules.players,
      (players) => attempt("ask", { players }),
    ),
    checkbox("Ask the experts", rules.experts, (experts) => attempt("ask", { experts })),
  );
  const raise = h(
    "button.raise",
    { "aria-expanded": panel.isRaised, onclick: () => update(panel, { isRaised: !panel.isRaised }) },
    panel.isRaised ? "Back to the rules ▾" : "All figures ▴",
  );
  return h(
    "section.answer",
    {
      id: "section-answer",
      tabindex: -1,
      "aria-label": "The answer",
      "aria-busy": !isCurrent,
      class: { raised: panel.isRaised },
    },
    h(".lead", h("h2", "The answer"), settings, raise),
    progress(mine(news.answer), mine(news.figures)),
    figures &&
      h(
        ".cards",
        figures.headline.map((row) => card(row, isCurrent)),
      ),
    h(
      ".rest",
      changes(),
      h("p.in-short", isCurrent && prose(figures.inShort.words)),
      h(
        "div",
        [...new Set([...rules.notices, ...(isCurrent ? figures.notices : [])])].map((notice) =>
          h("p.notice", prose([notice])),
        ),
      ),
      isCurrent &&
        figures.identical &&
        h("p.notice", "Every game went exactly as before: these bots never met this change."),
      figures && details(figures, isCurrent),
      command(),
    ),
  );
}
