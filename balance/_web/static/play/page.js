// Play: the board, and beside it the players, the moves and the story.
import { h } from "../dom.js";
import { boardPicture } from "../drawing.js";
import { atDesk } from "../server.js";
import { complain, prefer, preferences, state, update } from "../state.js";
import { bar, checkbox, isBusy, problem, select, shareOf } from "../widgets.js";
import { askHint, goOn, isBotsMove, loadGame, play, request, saveLog, table, takeUp, weigh } from "./actions.js";
import { LETTERS, players, reference, story } from "./panels.js";
import { loadLobby, lobby, openLobby, setUp } from "./setup.js";
import { incomes, moveFocus, targets } from "./targets.js";
import { keysOf, prompt } from "./tools.js";

const PACES = [
  [1400, "Bots: slow"],
  [600, "Bots: steady"],
  [150, "Bots: quick"],
  [0, "Bots: at once"],
];

export function enter() {
  loadLobby();
  if (table.game === undefined) loadGame();
}

export function onNews({ practice }) {
  if (practice?.state !== "done") return;
  table.odds &&= { ...table.odds, version: null };
  weigh();
}

function practice(task) {
  const ask = (wanted, words) =>
    h("button.link", { onclick: () => atDesk("game/practice", { wanted }).catch(complain) }, words);
  if (!task || task.state === "done") return null;
  if (!isBusy(task)) {
    return h(
      ".practice",
      problem(task.error),
      h("p.note", "The expert has not practised these rules, so it may misjudge them. ", ask(true, "Let it practise")),
    );
  }
  return h(
    ".practice",
    h(
      "p.note",
      "The expert is practising these rules. Play on: until it is done, it goes by the rules it knows. ",
      ask(false, "Stop"),
    ),
    bar(shareOf(task), "The expert's practice"),
  );
}

function controls(game) {
  return h(
    ".buttons.controls",
    h("button", { disabled: !game.canUndo, title: "U", onclick: () => request("undo") }, "Undo"),
    h(
      "button",
      { disabled: !game.asked || table.isHinting, title: "H", onclick: askHint },
      table.isHinting ? "Thinking…" : "Hint",
    ),
    select("Pace of the bots", PACES, preferences.pace, (pace) => (prefer({ pace: Number(pace) }), goOn())),
    checkbox("Chances", preferences.odds, (odds) => (prefer({ odds }), weigh())),
  );
}

export function view() {
  const { game, odds } = table;
  if (game === undefined) return h("p.note", "Loading…");
  if (!game || lobby.isOpen) return setUp();
  const round = Math.ceil(game.turn / game.order.length);
  return h(
    ".table",
    { "data-version": game.version },
    h(
      ".felt",
      boardPicture(game, (layout) => [incomes(game), targets(layout)].map((layer) => h("g", layer))),
    ),
    h(
      ".side",
      h(
        ".lead",
        h("p.note", h("b", `Round ${round}${game.lastRound ? ", the last" : ""}`), ` · ${game.title}`),
        h(
          ".buttons",
          h("button.small", { onclick: saveLog }, "Save log"),
          h("button.small", { class: { main: game.over }, onclick: openLobby }, "New game"),
        ),
      ),
      players(game, preferences.odds && (odds?.odds ?? {}), odds?.version !== game.version),
      controls(game),
      prompt(game),
      practice(state.news.practice),
      story(game),
      reference(game),
    ),
  );
}

function onPayingKey(key) {
  const move = table.paying.find(({ price }) => price.influence[LETTERS.indexOf(key.toUpperCase())]);
  if (key === "escape") update(table, { paying: null });
  return move && play(move);
}

/** Returns something true if the key was used. */
export function onKey(event) {
  const { game } = table,
    key = event.key.toLowerCase(),
    isChord = event.ctrlKey || event.metaKey;
  if (!game || lobby.isOpen || (key.startsWith("arrow") && event.target.matches("select, .story"))) return false;
  if (isChord ? key === "z" : key === "u") return request("undo");
  if (isChord) return false;
  if (table.paying) return onPayingKey(key);
  if (key === "h") return askHint();
  if (key === "enter" && !event.target.matches("button, a, summary, select") && !game.over && !isBotsMove(game)) {
    return game.asked ? table.hint && play(table.hint) : request("reveal");
  }
  const tool = keysOf(game.tools).indexOf(key);
  if (tool >= 0 && !event.repeat) takeUp(tool);
  return tool >= 0 || moveFocus(event.key);
}
