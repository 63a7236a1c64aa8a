// What the player to move is asked, and the tools that they can take up, each with a key.
import { h } from "../dom.js";
import { state, update } from "../state.js";
import { capital } from "../widgets.js";
import { goOn, isBotsMove, play, request, table, takeUp } from "./actions.js";
import { influence, LETTERS, swatch } from "./panels.js";
import { cheapest } from "./targets.js";

const OWN_KEYS = { pass: "e", take_gold: "g", bonus_gold: "g", wall: "w", church: "c" };
const RESERVED = ["h", "u", "e", "g", "w"];
const keyCap = (key) => key && h("kbd", { "aria-hidden": true }, key);

/** A permit goes by its value, and a tile by a letter of its name. */
export function keysOf(tools) {
  const own = tools.map(({ type, card }) => OWN_KEYS[type] ?? (card === "gold" ? "g" : LETTERS[card]?.toLowerCase()));
  const taken = new Set([...RESERVED, ...own]);
  return tools.map(({ label, disc }, index) => {
    const wishes = [String(disc?.value), ...label.toLowerCase().replace(/^tile /, ""), ..."abdfijklmnopqrstvxyz"];
    const key = own[index] ?? wishes.find((each) => /^[a-z0-9]$/.test(each) && !taken.has(each));
    taken.add(key);
    return key;
  });
}

function price(tool) {
  const moves = tool.spots.map(({ moves: some }) => cheapest(some)),
    { gold, influence: cards } = cheapest(moves).price;
  const total = cards.reduce((sum, each) => sum + each),
    isLeast = moves.some((move) => move.price.gold > gold);
  const parts = [
    (gold > 0 || tool.type === "permit") && `${gold}${isLeast ? "+" : ""} gold`,
    total > 0 && `${total} influence`,
    tool.gives && `gives ${tool.gives}`,
  ];
  return parts.filter(Boolean).join(", ");
}

function toolButton(tool, index, key) {
  const [fill, ink] = table.game.board.colours[tool.disc?.colour] ?? [];
  const props = {
    class: { main: tool.type === "pass", hinted: table.hint?.tool === index },
    "data-type": tool.type,
    title: tool.about,
    "aria-keyshortcuts": key,
    "aria-pressed": tool.spots[0].place && index === table.tool,
    onclick: () => takeUp(index),
  };
  return h(
    "button.tool",
    props,
    tool.disc && h("span.disc", { "aria-hidden": true, style: { background: fill, color: ink } }, tool.disc.value),
    Number.isInteger(tool.card) && influence(tool.card),
    h("span", h("b", { class: { spoken: tool.type === "permit" } }, tool.label), h("small", price(tool))),
    keyCap(key),
  );
}

function payment(moves) {
  const button = (move) => {
    const colour = move.price.influence.findIndex(Boolean),
      letter = LETTERS[colour];
    return h(
      "button.tool",
      { onclick: () => play(move) },
      influence(colour),
      h(
        "span",
        h("b", `Pay ${move.price.influence[colour]} ${letter}`),
        h("small", `of your ${table.game.hand[colour]}`),
      ),
      keyCap(letter),
    );
  };
  return [
    h("p.asked", "Which influence pays for it?"),
    h(
      ".tools.paying",
      { key: "paying" },
      moves.map(button),
      h("button", { onclick: () => update(table, { paying: null }) }, "Cancel"),
    ),
  ];
}

function choices(game) {
  const keys = keysOf(game.tools),
    groups = [...new Set(game.tools.map(({ group }) => group))],
    held = game.tools[table.tool];
  // New buttons for each decision, so that Enter never repeats what the last one had in that place.
  const row = (name) =>
    h(
      ".tools",
      { key: game.version, role: "group", "aria-label": name || "Moves" },
      name && h("span.kicker", name),
      game.tools.map((tool, index) => tool.group === name && toolButton(tool, index, keys[index])),
    );
  return [
    h("p.asked", swatch(game, game.actor), game.asked),
    groups.map(row),
    table.hint
      ? h(
          "p.hint",
          h("span", "The expert's move: ", table.hint.words),
          h("button.small", { onclick: () => play(table.hint) }, "Play it"),
        )
      : held &&
        h(
          "p.note",
          held.about && `${held.label}: ${held.about}. `,
          "Choose a marked place on the board",
          h("span.keys", ", by mouse or with the arrow keys and Enter"),
          ".",
        ),
  ];
}

function waiting(game) {
  const { bot } = game.players.find(({ colour }) => colour === game.actor),
    isWatching = game.players.every((player) => player.bot);
  const pause = () => (update(table, { isPaused: !table.isPaused }), goOn());
  const words = table.isPaused
    ? "Paused."
    : `${capital(game.actor)} (${bot}) is playing${state.news.server.compiling ? ", once the compile is done" : ""}…`;
  return [
    h("p.asked", swatch(game, game.actor), words),
    isWatching && h("button", { onclick: pause }, table.isPaused ? "Go on" : "Pause"),
  ];
}

const handover = (game) => [
  h("p.asked", swatch(game, game.actor), `${capital(game.actor)} must decide. Pass the screen.`),
  h("button.main.reveal", { onclick: () => request("reveal") }, `I am ${game.actor}: show my cards`),
];

const ending = (game) =>
  h(
    "h2.ending",
    game.winner
      ? [swatch(game, game.winner), `${capital(game.winner)} wins in turn ${game.turn}.`]
      : "Nobody has won, and the turns have run out.",
  );

export const prompt = (game) =>
  h(
    ".prompt",
    { class: { mine: Boolean(game.asked) } },
    game.over
      ? ending(game)
      : isBotsMove(game)
        ? waiting(game)
        : !game.asked
          ? handover(game)
          : table.paying
            ? payment(table.paying)
            : choices(game),
  );
