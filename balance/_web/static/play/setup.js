// Before a game: who sits where, and the position to start from.
import { h } from "../dom.js";
import { boardPicture } from "../drawing.js";
import { atDesk, call } from "../server.js";
import { complain, prefer, preferences, state, update } from "../state.js";
import { capital, checkbox, input, problem, segments, select, submitting } from "../widgets.js";
import { show, table } from "./actions.js";
import { players, story, swatch } from "./panels.js";
import { incomes } from "./targets.js";

const CLOSED = { isOpen: false, place: null, logged: null, error: null };
const ABOUT = {
  balanced: "the usual bot",
  expert: "the strongest",
  search: "thinks ahead, slowly",
  random: "plays anything",
};

export const lobby = { ...CLOSED, bots: [], logs: [], players: null, seed: "", private: true };

const seatCount = () => lobby.logged?.order.length ?? lobby.players ?? state.rules.players;
const seats = () =>
  preferences.seats.slice(0, seatCount()).map((bot) => (lobby.bots.includes(bot) || !bot ? bot : "balanced"));
const fail = (error) => update(lobby, { error: error.message });
let isSeeking = false;

export const loadLobby = () => atDesk("lobby").then((found) => update(lobby, found), complain);

export function openLobby() {
  update(lobby, { ...CLOSED, isOpen: true });
  loadLobby();
}

/** Show a game of a log, or an example game, from its start. */
export async function browse(source) {
  const place = { game: 0, step: 0, ...source };
  update(lobby, { logged: await call("position", place), place, isOpen: true, error: null });
}

async function seek(step) {
  update(lobby.place, { step });
  if (isSeeking) return;
  isSeeking = true;
  const { place } = lobby,
    logged = await call("position", place).catch(fail);
  isSeeking = false;
  if (!logged || lobby.place !== place) return;
  update(lobby, { logged });
  if (place.step !== step) seek(place.step);
}

async function begin() {
  const seed = lobby.seed.trim();
  if (!/^\d{0,15}$/.test(seed)) throw new Error("Give the seed as a whole number, or leave it empty.");
  const game = await atDesk("game", {
    seats: seats(),
    seed: seed ? Number(seed) : null,
    private: lobby.private,
    place: lobby.place,
  });
  update(lobby, CLOSED);
  update(table, { odds: null, isPaused: false });
  show(game);
}

function seating() {
  const bots = lobby.bots.map((bot) => [bot, Object.hasOwn(ABOUT, bot) ? `${bot}: ${ABOUT[bot]}` : bot]);
  const options = [["", "A person"], { title: "Bots", options: bots }],
    { logged } = lobby;
  return seats().map((bot, seat) =>
    h(
      "label.seat",
      h("span", logged ? [swatch(logged, logged.order[seat]), capital(logged.order[seat])] : `Seat ${seat + 1}`),
      select(`Seat ${seat + 1}`, options, bot, (chosen) => prefer({ seats: preferences.seats.with(seat, chosen) })),
    ),
  );
}

function positionChoice() {
  const { place, logged } = lobby;
  const games = Array.from({ length: logged.games }, (_, game) => [game, `Game ${game + 1}`]);
  const stepButton = (by, sign, words) =>
    h(
      "button",
      { "aria-label": words, onclick: () => seek(Math.max(0, Math.min(place.step + by, logged.steps))) },
      sign,
    );
  const slider = { type: "range", "aria-label": "Move", min: 0, max: logged.steps, value: place.step };
  return [
    h("p.note", `${logged.title}. Choose a position; the dice from there on are new.`),
    games.length > 1 &&
      select("Game of the log", games, place.game, (game) =>
        browse({ source: place.source, game: Number(game) }).catch(fail),
      ),
    h(
      ".line",
      stepButton(-1, "‹", "Previous move"),
      h("input.grows", { ...slider, oninput: ({ target }) => seek(target.valueAsNumber) }),
      stepButton(1, "›", "Next move"),
      h("span.note.step", `Move ${logged.step} of ${logged.steps}`),
    ),
    players(logged),
  ];
}

function rulesChoice() {
  const counts = state.rules.counts.map((each) => [each, each]);
  return [
    h("p.note", `With the rules in the editor: ${state.rules.title}.`),
    h(
      ".seat",
      h("span", "Players"),
      segments(
        "Players",
        counts,
        (each) => each === seatCount(),
        (each) => update(lobby, { players: each }),
      ),
    ),
  ];
}

function logChoice() {
  const options = [["", "Choose a log…"], ...lobby.logs.map((log) => [log, log])];
  return [
    h("h3", "Or play on from a position"),
    lobby.logs.length > 0 && select("Log", options, "", (source) => browse({ source }).catch(fail)),
    h(
      "p.note",
      "Saved games and other .jsonl logs in this folder are offered here. For an example game, open its report under ",
      h("a", { href: "#studies" }, "Studies"),
      ".",
    ),
  ];
}

export function setUp() {
  const { logged } = lobby,
    hasPeople = seats().filter((bot) => !bot).length > 1;
  return h(
    ".table.lobby",
    { key: "lobby" },
    h(
      ".felt",
      boardPicture(logged ?? state.rules.city, () => (logged ? incomes(logged) : [])),
    ),
    h(
      "form.side",
      { onsubmit: submitting(() => begin().catch(fail)) },
      h("h2", logged ? "Play on from here" : "A new game"),
      logged ? positionChoice() : rulesChoice(),
      seating(),
      hasPeople &&
        checkbox("Hide each person's cards until they ask", lobby.private, (on) => update(lobby, { private: on })),
      h(
        "label.seat",
        h("span", "Seed"),
        input(lobby, "seed", { placeholder: "any, or a number to repeat a deal", inputmode: "numeric" }),
      ),
      problem(lobby.error),
      h(
        ".buttons",
        h("button.main", { type: "submit" }, "Start the game"),
        (table.game || logged) &&
          h("button", { onclick: () => update(lobby, CLOSED) }, table.game ? "Back to the game" : "Back"),
      ),
      table.game &&
        !table.game.over &&
        h("p.note", "This replaces the game under way. To keep that one, go back and save it."),
      logged ? story(logged) : logChoice(),
    ),
  );
}
