// The game as the server last showed it, and all that is asked of the server about it.
import { atDesk } from "../server.js";
import { complain, preferences, toast, update } from "../state.js";
import { askName } from "../widgets.js";

export const table = {
  game: undefined, // null if there is none
  tool: null, // the index of the one in hand
  paying: null, // moves that differ only in the influence that pays for them
  hint: null,
  odds: null, // with the version that they are of
  isAsking: false,
  isPaused: false,
  isHinting: false,
};

let timer,
  isWeighing = false;

export const isBotsMove = (game) => !game.over && game.players.some(({ colour, bot }) => colour === game.actor && bot);

export function show(game) {
  const usual = ["build", "resettle", "permit", "sail", "first_tile"].map((type) =>
    game?.tools.findIndex((tool) => tool.type === type),
  );
  update(table, { game, tool: usual.find((index) => index >= 0) ?? null, paying: null, hint: null });
  goOn();
  weigh();
}

export function goOn() {
  clearTimeout(timer);
  if (table.game && isBotsMove(table.game) && !table.isPaused)
    timer = setTimeout(() => request("move"), preferences.pace);
}

export async function request(path, body = {}) {
  if (table.isAsking) return path === "undo" && setTimeout(() => request(path), 10);
  clearTimeout(timer);
  table.isAsking = true;
  const asked = table.game;
  const game = await atDesk(`game/${path}`, { version: asked.version, ...body }).catch(complain);
  table.isAsking = false;
  if (game && table.game === asked) show(game);
  else if (game) goOn(); // a new game has begun meanwhile
}

export const loadGame = () => atDesk("game").then(show, complain);

export const play = ({ actions }) => request("move", { actions });

/** A spot's move is made at once, unless there is a colour of influence to choose. */
export function playAt({ moves }) {
  const free = moves.find(({ price }) => price.influence.every((cards) => !cards));
  if (free || moves.length === 1) play(free ?? moves[0]);
  else update(table, { paying: moves });
}

export function takeUp(index) {
  const [first] = table.game.tools[index].spots;
  if (first.place) update(table, { tool: index, paying: null });
  else playAt(first);
}

/** One request at a time, as the first may wait for a compile. */
export async function weigh() {
  const { game } = table,
    hasPeople = game?.players.some(({ bot }) => !bot);
  const isDue =
    game && preferences.odds && (game.asked || game.over || !hasPeople) && table.odds?.version !== game.version;
  if (!isDue || isWeighing) return;
  isWeighing = true;
  const odds = await atDesk("game/odds").catch(() => null);
  isWeighing = false;
  if (odds) update(table, { odds });
  if (table.game !== game) weigh();
}

export async function askHint() {
  if (table.isHinting || !table.game.asked) return;
  update(table, { isHinting: true });
  const hint = await atDesk("game/hint").catch(complain);
  update(table, { isHinting: false });
  if (hint?.version !== table.game.version) return;
  const isIt = ({ actions }) => JSON.stringify(actions) === JSON.stringify(hint.actions);
  const tool = table.game.tools.findIndex(({ spots }) => spots.some(({ moves }) => moves.some(isIt)));
  const spot = table.game.tools[tool]?.spots.find(({ moves }) => moves.some(isIt));
  update(table, { hint: { ...hint, tool, spot }, tool: spot?.place ? tool : null, paying: null });
}

export const saveLog = () =>
  askName({
    title: "Save this game",
    about:
      "As a log, which balance replay checks, and which you can play on from at any position. It shows everybody's cards.",
    label: "File name",
    name: "my-game",
    verb: "Save",
    accept: (name) => atDesk("game/save", { name }).then(({ file }) => toast(`Saved ${file}.`)),
  });
