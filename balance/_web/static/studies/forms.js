// The forms of a sweep, a price table and a tuning. They are about the rules in the editor.
import { h } from "../dom.js";
import { atDesk } from "../server.js";
import { complain, redraw, state, update } from "../state.js";
import { checkbox, count, input, problem, segments, select, submitting } from "../widgets.js";
import { start } from "./actions.js";

const STUDIES = {
  sweep: ["Sweep", "Try every value of a rule, and see how the game changes along the way.", "Start the sweep"],
  price: [
    "Price table",
    "Find what each token, tile and action is worth, by banning one player from it.",
    "Start the price table",
  ],
  tune: [
    "Tuning",
    "Name your targets and what may change, and get the smallest change that meets them.",
    "Start the tuning",
  ],
};
const form = {
  study: "sweep",
  offers: null,
  vary: [],
  targets: [{ metric: "seat_gap", sign: "<=", bound: "3" }],
  skipped: new Set(),
  players: [],
  games: "",
  note: "",
  experts: true,
  error: null,
  isSending: false,
};

const flat = (groups) => groups.flatMap(({ options }) => options);
const grouped = (groups) =>
  groups.map(({ title, options }) => ({ title, options: options.map(({ key, label }) => [key, label]) }));
const offer = (groups, wanted) => flat(groups).find(({ key }) => key === wanted);
const toVary = ({ key, values }) => ({ key, values });

export async function loadOffers() {
  const offers = await atDesk("offers").catch(complain);
  if (!offers) return;
  const vary = form.vary.filter(({ key }) => offer(offers.keys, key));
  const first = flat(offers.keys).findLast(({ key }) => key.startsWith("permits.costs")) ?? flat(offers.keys)[0];
  const targets = form.targets.filter(({ metric }) => offer(offers.metrics, metric));
  update(form, { offers, targets, vary: vary.length ? vary : [toVary(first)] });
}

function removal(list, row, words) {
  const remove = () => update(form, { [list]: form[list].filter((other) => other !== row) });
  return h("button.plain", { "aria-label": words, title: words, onclick: remove }, "✕");
}

function varying(title) {
  const { keys } = form.offers,
    all = flat(keys),
    after = all.findIndex(({ key }) => key === form.vary.at(-1).key);
  const next = [...all.slice(after), ...all].find(({ key }) => !form.vary.some((row) => row.key === key));
  const line = (row) =>
    h(
      ".line",
      select("Rule to vary", grouped(keys), row.key, (key) => update(row, toVary(offer(keys, key)))),
      input(row, "values", { "aria-label": "Values", required: true }),
      h("span.note", `now ${offer(keys, row.key).now}`),
      form.vary.length > 1 && removal("vary", row, "Remove this rule"),
    );
  return h(
    "fieldset",
    h("legend", title),
    form.vary.map(line),
    h("p.note", "2..5 is every number from 2 to 5, and 3,5,7 is those three."),
    h("button.small", { onclick: () => update(form, { vary: [...form.vary, toVary(next)] }) }, "+ Another rule"),
  );
}

function targets() {
  const { metrics, ownTargets } = form.offers;
  const line = (row) =>
    h(
      ".line",
      select("Figure", grouped(metrics), row.metric, (metric) => update(row, { metric, bound: "" })),
      select(
        "Bound",
        [
          ["<=", "at most"],
          [">=", "at least"],
        ],
        row.sign,
        (sign) => update(row, { sign }),
        { class: { short: true } },
      ),
      input(row, "bound", { "aria-label": "Target", required: true, inputmode: "decimal" }),
      h("span.note", offer(metrics, row.metric).unit),
      removal("targets", row, "Remove this target"),
    );
  const add = () => update(form, { targets: [...form.targets, { metric: "turns.mean", sign: "<=", bound: "" }] });
  return h(
    "fieldset",
    h("legend", "Targets"),
    form.targets.map(line),
    ownTargets.length > 0 && h("p.note", `The scenario's own targets count too: ${ownTargets.join(", ")}.`),
    h(".lengths", h("button.small", { onclick: add }, "+ Another target")),
  );
}

function items() {
  const all = form.offers.items,
    tick = (key, isOn) => (isOn ? form.skipped.delete(key) : form.skipped.add(key), redraw());
  const tickAll = (words, isOn) =>
    h("button.link", { onclick: () => all.forEach(({ key }) => tick(key, isOn)) }, words);
  return h(
    "fieldset",
    h("legend", "What to price"),
    h(
      ".ticks",
      all.map(({ key, label }) => checkbox(label, !form.skipped.has(key), (isOn) => tick(key, isOn))),
    ),
    h("p.note", tickAll("All", true), " · ", tickAll("None", false)),
  );
}

const counts = () =>
  (form.players.length ? form.players : [state.rules.players]).slice(form.study === "price" ? -1 : 0);

function togglePlayers(chosen) {
  const now = form.study === "price" ? [] : counts();
  update(form, { players: now.includes(chosen) ? now.filter((each) => each !== chosen) : [...now, chosen] });
}

function targetText({ metric, sign, bound }) {
  const number = bound.replace(/\s/g, "").replace(/^(\d+),(\d\d?%?)$/, "$1.$2");
  return metric + sign + (offer(form.offers.metrics, metric).unit === "%" ? number.replace(/%?$/, "%") : number);
}

function request() {
  const { study, note, experts, offers } = form,
    games = form.games.replace(/[\s,_]/g, "");
  const chosen = offers.items.map(({ key }) => key).filter((key) => !form.skipped.has(key));
  if (!/^\d*$/.test(games)) throw new Error("Give the games as a whole number, or leave that field empty.");
  if (study === "price" && !chosen.length) throw new Error("Tick at least one thing to price.");
  const variesPlayers = study !== "price" && form.vary.some(({ key }) => key === "game.players");
  return {
    study,
    note,
    experts,
    games: games ? Number(games) : null,
    players: variesPlayers ? [] : counts().toSorted(),
    vary: form.vary.map(({ key, values }) => [key, values]),
    targets: form.targets.map(targetText),
    items: form.skipped.size ? chosen : null,
  };
}

async function submit() {
  update(form, { error: null, isSending: true });
  try {
    await start(request());
    form.note = "";
  } catch (error) {
    form.error = error.message;
  }
  update(form, { isSending: false });
}

export function studyForm() {
  if (!form.offers) return h("p.note", "Loading…");
  const { study } = form,
    [, about, verb] = STUDIES[study];
  const own = {
    sweep: () => varying("Rules to vary"),
    price: items,
    tune: () => [targets(), varying("Rules that may change")],
  };
  const studies = Object.entries(STUDIES).map(([name, [words]]) => [name, words]);
  return h(
    "form.study",
    { onsubmit: submitting(submit) },
    segments(
      "Study",
      studies,
      (name) => name === study,
      (name) => update(form, { study: name, error: null }),
    ),
    h("p", about, " ", h("span.note", `It starts from ${state.rules.title}.`)),
    h("div", own[study]()),
    h(
      ".line.options",
      h(
        ".stacked",
        "Players",
        segments(
          "Players",
          state.rules.counts.map((each) => [each, each]),
          (each) => counts().includes(each),
          togglePlayers,
        ),
      ),
      h(
        "label.stacked",
        "Games",
        input(form, "games", { placeholder: count(form.offers.games), inputmode: "numeric" }),
      ),
      h("label.stacked.grows", "Note", input(form, "note", { placeholder: "Why you ask", maxlength: 2000 })),
    ),
    problem(form.error),
    h(
      ".buttons",
      h("button.main", { type: "submit", disabled: form.isSending }, verb),
      checkbox("Ask the experts", form.experts, (experts) => update(form, { experts })),
    ),
  );
}
