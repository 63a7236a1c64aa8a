// The figures, as cards and as tables with a plot in each row; answer/figures.py gives their form.
import { h } from "../dom.js";
import { state } from "../state.js";
import { agreement } from "../widgets.js";

const ARROWS = { higher: "▲", lower: "▼" };
const VERDICTS = {
  higher: "Surely higher",
  lower: "Surely lower",
  same: "No change that matters",
  undecided: "More games might settle it",
};
const isChange = (row) => row.table === "differences";
const minus = (text) => text.replace(/(^|[( ])-/g, "$1−");

/** From values, not intervals, so that it holds still while they narrow. */
function scaleOf(rows, isComparison) {
  const plotted = rows.filter((row) => isChange(row) === isComparison);
  const reach = Math.max(
    ...plotted.flatMap((row) => [row.figure.value, row.experts?.value ?? 0, 3 * (row.tolerance ?? 0)]).map(Math.abs),
  );
  const end = 1.3 ** Math.ceil(Math.log(reach * 1.12 || 1) / Math.log(1.3)),
    start = isComparison ? -end : 0;
  return (value) => Math.max(0, Math.min(100, (100 * (value - start)) / (end - start)));
}

function plot(row, at) {
  const stretch = (look, low, high) =>
    h(`i.${look}`, { style: { left: `${at(low)}%`, width: `${at(high) - at(low)}%` } });
  const { value, low, high } = row.figure,
    theirs = row.experts;
  return h(
    ".plot",
    { "aria-hidden": true },
    isChange(row)
      ? [stretch("band", -row.tolerance, row.tolerance), stretch("zero", 0, 0)]
      : stretch("column", 0, value),
    theirs && [stretch("span.theirs", ...theirs.span), stretch("diamond", theirs.value, theirs.value)],
    stretch("span", low ?? value, high ?? value),
    stretch("dot", value, value),
  );
}

function change(row) {
  const [number, unit, interval] = row.figure.words;
  if (!isChange(row))
    return [row.table === "only_b" ? "new " : row.table === "only_a" && "gone ", h("span.interval", interval)];
  const words = minus(number) + (row.unit ? "" : unit.replace("point", "pt"));
  return [
    h("b", { title: VERDICTS[row.verdict] }, ARROWS[row.verdict], " ", words),
    " ",
    h("span.interval", minus(interval)),
  ];
}

function experts(row) {
  if (!row.experts) return null;
  const [number, unit, interval] = row.experts.words;
  return h(
    "span.theirs",
    { title: `The experts: ${number}${unit} ${interval}` },
    "◆ ",
    minus(number),
    row.unit ? "" : unit.replace("point", "pt"),
    " ",
    agreement(row.experts.agreement),
  );
}

const look = (row, isCurrent) => ({
  key: row.metric,
  "data-metric": row.metric,
  class: { [row.verdict ?? "level"]: isCurrent, direct: isCurrent && row.isDirect },
});

export function card(row, isCurrent) {
  return h(
    ".card",
    look(row, isCurrent),
    h("span.note", row.label),
    h(
      "p.big",
      isCurrent
        ? [
            isChange(row) && h("span.before", row.before, " → "),
            h("span.after", row.after ?? row.before),
            h("small", " ", row.unit),
          ]
        : "…",
    ),
    h("p.change", isCurrent && change(row)),
    h("p.second", isCurrent && experts(row)),
  );
}

export function table({ title, counted, rows }, { isComparison }, isCurrent) {
  const at = scaleOf(rows, isComparison),
    asked = state.rules.experts;
  const headings = isComparison ? ["Before", "After", "", "Change"] : ["Now", "", "Interval"];
  function line(row) {
    const cells = [
      ["before", row.before ?? "–"],
      ...(isComparison ? [["after", row.after ?? "–"]] : []),
      ["picture", isChange(row) === isComparison && plot(row, at)],
      ["change", change(row)],
      ...(asked ? [["second", experts(row)]] : []),
    ];
    return h(
      "tr",
      look(row, isCurrent),
      h("th", { scope: "row" }, row.label),
      cells.map(([name, content]) => h(`td.${name}`, isCurrent && content)),
    );
  }
  const classes = isComparison ? ["before", "after", "picture", "change"] : ["before", "picture", "change"];
  return h(
    "table.figures",
    { key: title },
    h("caption", h("b", title), " ", h("span.note", counted)),
    h(
      "thead",
      h(
        "tr",
        h("td"),
        headings.map((words, index) => h(`th.${classes[index]}`, { scope: "col" }, words)),
        asked && h("th.second", { scope: "col" }, "Experts"),
      ),
    ),
    h("tbody", rows.map(line)),
  );
}
