// A result's report, with what can be taken from it to the editor and to the table.
import { h } from "../dom.js";
import { browse } from "../play/setup.js";
import { complain, state, update } from "../state.js";
import { prose, select } from "../widgets.js";
import { loadPick, shelf } from "./actions.js";

export function reader(result) {
  const { folder, hasReport, hasSheet, pick, points, examples } = result;
  const address = (file) =>
    `/${state.readingToken}/results/${folder.split("/").map(encodeURIComponent).join("/")}/${file}`;
  const link = (file, words) => h("a", { href: address(file), target: "_blank", rel: "noopener noreferrer" }, words);
  const numbered = (labels) => labels.map((label, index) => [index, label]);
  const load = (point) => loadPick(folder, point).catch(complain);
  const playOn = (game) =>
    browse({ source: folder, game: Number(game) }).then(() => (location.hash = "play"), complain);
  return h(
    ".reader",
    h(
      ".buttons",
      h("button", { onclick: () => update(shelf, { open: null }) }, "‹ All studies"),
      h("span.note.grows", folder),
      examples.length > 0 &&
        select(
          "Play on from an example game",
          [["", "Play on from an example game…"], ...numbered(examples)],
          "",
          playOn,
        ),
      points.length > 0 && [
        select("Point of the sweep", numbered(points), result.point, (point) =>
          update(result, { point: Number(point) }),
        ),
        h("button.main", { onclick: () => load(result.point) }, "Load into the editor"),
      ],
      pick && h("button.main", { onclick: () => load(null) }, pick),
      hasSheet && link("playtest.html", "Playtest sheet"),
      hasReport && link("report.html", "New tab"),
    ),
    hasReport
      ? h("iframe", { key: result.at, title: "The report", referrerpolicy: "no-referrer", src: address("report.html") })
      : h("p", prose([`This result was saved without a report. \`balance report "${folder}"\` draws one.`])),
  );
}
