// What stands beside the board: the players, the story of the game, and the supply.
import { h } from "../dom.js";
import { capital } from "../widgets.js";

export const LETTERS = ["A", "B", "C"]; // of the colours of influence
const LOUD = ["shortage", "pirates", "removal", "last round"];
export const swatch = ({ board }, colour) => h("i.swatch", { style: { background: board.colours[colour][0] } });
export const influence = (colour, words = LETTERS[colour]) => h(`span.influence.of-${colour}`, words);

/** `odds` are by colour; with `isStale` they are of an earlier position. */
export function players(game, odds, isStale) {
  const { target, colours } = game.board;
  const headings = ["Player", `Cubes/${target}`, "Gold", "Influence", "Trade", ...(odds ? ["To win"] : [])];
  function row({ colour, bot, cubes, gold, trade, influence: cards, powers = [] }) {
    const isOwn = colour === game.viewer,
      who = [bot || (isOwn ? "you" : bot === "" && "a person"), ...powers].filter(Boolean);
    const hand =
      isOwn && cards > 0
        ? game.hand.map((held, each) => held > 0 && influence(each, `${held}${LETTERS[each]}`))
        : cards;
    const chance = odds?.[colour] === undefined ? "…" : `${Math.round(100 * odds[colour])}%`;
    const filled = { width: `${Math.min(100, (100 * cubes) / target)}%`, background: colours[colour][0] };
    return h(
      "tr",
      { class: { acting: colour === game.actor }, "data-colour": colour },
      h("th", { scope: "row" }, h("span", swatch(game, colour), capital(colour)), " ", h("small", who.join(", "))),
      h("td.cubes", h("b", cubes), h("span.track", h("i", { style: filled }))),
      h("td.gold", gold),
      h("td.hand", hand),
      h("td", trade),
      odds &&
        h(
          "td.odds",
          { class: { stale: isStale }, title: isStale ? "As of an earlier move" : "As the expert sees it" },
          chance,
        ),
    );
  }
  return h(
    "table.players",
    h(
      "thead",
      h(
        "tr",
        headings.map((words) => h("th", { scope: "col" }, words)),
      ),
    ),
    h("tbody", game.players.map(row)),
    h(
      "tfoot",
      h(
        "tr",
        h("th", { scope: "row", colspan: 2 }, "In the bank"),
        h("td", game.bank.gold),
        h("td", game.bank.influence),
      ),
    ),
  );
}

/** The latest turn first. */
export function story(game) {
  const turns = [...new Set(game.story.map(({ turn }) => turn))].reverse(),
    latest = game.story.at(-1);
  const step = ({ text, effects, event }) =>
    h("p", text, " ", h("span.note", { class: { loud: LOUD.includes(event) } }, effects.join(" ")));
  function turn(number) {
    const steps = game.story.filter((each) => each.turn === number);
    return h("li", { style: { "--colour": game.board.colours[steps[0].player][0] } }, steps.map(step));
  }
  return [
    h("p.spoken", { "aria-live": "polite" }, latest && [latest.text, ...latest.effects].join(" ")),
    h("ol.story", { "aria-label": "What has happened, the latest turn first", tabindex: 0 }, turns.map(turn)),
  ];
}

export function reference({ reference: { tiles, houseRules } }) {
  const headings = ["Tile", "Size", "Permits", "Cost", "Cubes", "Pays", "Left"];
  const row = (tag, cells) =>
    h(
      "tr",
      cells.map((cell) => h(tag, cell)),
    );
  return h(
    "details.reference",
    h("summary", houseRules.length ? "Tiles and house rules" : "Tiles"),
    h(
      "table",
      h("thead", row("th", headings)),
      h(
        "tbody",
        tiles.map((cells) => row("td", cells)),
      ),
    ),
    h(
      "ul",
      houseRules.map((rule) => h("li", rule)),
    ),
    h(
      "p.note",
      "A disc is a permit, with its value. ■ is a cube, ✚ the church and ◆ a trade point. Costs are before powers and compensation.",
    ),
  );
}
