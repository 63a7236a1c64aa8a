// Steps through packed games; _studies/viewing.py gives their form. Two versions of a game have a `parting` step.
for (const viewer of document.querySelectorAll(".viewer")) {
  const find = (selector) => viewer.querySelector(selector);
  const { boards, games, parting } = JSON.parse(find("script").textContent);
  const slider = find("input"), choices = [...viewer.querySelectorAll(".choice button")];
  const capital = (text) => text[0].toUpperCase() + text.slice(1);
  const make = (tag, textContent, className = "") => Object.assign(document.createElement(tag), { textContent, className });
  const sentence = (some, step) => `${capital(some.order[some.steps[step][1]])} ${some.steps[step][2]}.`;
  let game, board, odds, at;

  const turnStarts = () => game.steps.flatMap(([turn], index) => (turn !== game.steps[index - 1]?.[0] ? [index] : []));
  const targets = {
    start: () => 0,
    turnBack: () => turnStarts().filter((index) => index < at).pop() ?? 0,
    back: () => at - 1,
    on: () => at + 1,
    turnOn: () => turnStarts().find((index) => index > at) ?? Infinity,
    end: () => Infinity,
  };

  function piecesNow() {
    const present = new Set(), latest = at ? game.steps[at][5] : [];
    for (const step of game.steps.slice(0, at + 1)) {
      for (const piece of step[5]) present.delete(piece) || present.add(piece);
    }
    return [...present].map((piece) => [game.pieces[piece], latest.includes(piece)]);
  }

  function ending() {
    if (game.turns === null) return "The viewer stops here, and the trace command gives the rest.";
    return game.winner ? `${capital(game.winner)} wins.` : "Nobody has won.";
  }

  function showHands(hands, before, acting) {
    const body = find("tbody");
    body.replaceChildren();
    game.order.forEach((colour, seat) => {
      const row = body.insertRow(), swatch = document.createElement("span");
      row.classList.toggle("acting", seat === acting);
      swatch.className = "swatch";
      swatch.style.background = board.colours[colour][0];
      row.insertCell().append(swatch, `${colour} `, make("small", new Set(game.bots).size > 1 ? game.bots[seat] : ""));
      hands[seat].forEach((number, column) => {
        const gain = number - before[seat][column];
        row.insertCell().append(`${number} `, make("small", gain ? `${gain > 0 ? "+" : "−"}${Math.abs(gain)}` : ""));
      });
    });
  }

  function showPowers() {
    const [, held = []] = game.powers?.findLast(([step]) => step <= at) ?? [];
    const told = held.flatMap((names, seat) => (names.length ? [`${game.order[seat]} has ${names.join(", ")}`] : []));
    find(".powers").textContent = game.powers?.length ? `Powers: ${told.join("; ") || "nobody has any"}.` : "";
  }

  function show(step) {
    const last = game.steps.length - 1;
    slider.value = at = Math.max(0, Math.min(step, last));
    const [turn, seat, , ship, hands, , effects = [], marks, event] = game.steps[at];
    const move = at ? sentence(game, at) : `The set-up. The goal is ${board.target} cubes.`;
    find(".where").textContent = `Game ${game.game} · turn ${turn} of ${game.turns ?? "many"} · move ${at} of ${last}`;
    const list = make("ul");
    list.append(...effects.map((text, line) => make("li", text, event === "shortage" && !line ? "stands-out" : "")));
    find(".move").replaceChildren(make("p", move), list);
    if (at === last) find(".move").append(make("p", ending()));
    if (at === parting) find(".move").append(make("p", otherVersion(), "parting"));
    showPowers();
    odds?.show(at);
    showHands(hands, game.steps[Math.max(at - 1, 0)][4], seat);
    drawBoard(find(".board"), board, game.order, { ship, pieces: piecesNow(), marks });
  }

  function otherVersion() {
    const other = games.find((some) => some !== game);
    return `The two games part here. ${other.label}: ${other.steps[at] ? sentence(other, at) : "the game is already over."}`;
  }

  function showEvents() {
    const steps = game.steps.map((step, index) => [step[8], index]).filter(([event]) => event);
    const buttons = [...new Set(steps.map(([event]) => event))].map((name) => {
      const places = steps.filter(([event]) => event === name).map(([, index]) => index);
      const button = make("button", `${name} (${places.length})`);
      button.addEventListener("click", () => show(places.find((index) => index > at) ?? places[0]));
      return button;
    });
    if (parting) buttons.unshift(Object.assign(make("button", "where they part"), { onclick: () => show(parting) }));
    find(".events").replaceChildren(buttons.length ? "Jump to: " : "", ...buttons);
  }

  // The other version of a game opens at the same move while the two are alike, and later at the same turn.
  function stepIn(next) {
    if (!parting) return 0;
    if (!game || at <= parting) return at ?? parting;
    const step = next.steps.findIndex(([turn]) => turn === game.steps[at][0]);
    return step < 0 ? Infinity : step;
  }

  function choose(index) {
    const step = stepIn(games[index]);
    game = games[index];
    board = boards[game.side ?? 0];
    find(".odds").hidden = !game.odds;
    odds = game.odds && drawOdds(find(".odds"), game, board.colours, show);
    showEvents();
    choices.forEach((button, each) => button.setAttribute("aria-pressed", each === index));
    slider.max = game.steps.length - 1;
    show(step);
  }

  choices.forEach((button, index) => button.addEventListener("click", () => choose(index)));
  for (const button of viewer.querySelectorAll("[data-go]")) {
    button.addEventListener("click", () => show(targets[button.dataset.go]()));
  }
  slider.addEventListener("input", () => show(slider.valueAsNumber));
  document.addEventListener("keydown", (event) => {
    const { top, bottom } = viewer.getBoundingClientRect(), inSight = top < innerHeight && bottom > 0;
    const [back, on] = event.shiftKey ? ["turnBack", "turnOn"] : ["back", "on"];
    // Home and End scroll the page, so the viewer takes them only while it has the focus.
    const ends = viewer.contains(event.target) ? { Home: "start", End: "end" } : {};
    const target = targets[{ ArrowLeft: back, ArrowRight: on, ...ends }[event.key]];
    if (!target || !inSight || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    show(target());
  });
  // A printed page cannot step, so an untouched viewer prints the final position.
  addEventListener("beforeprint", () => at === 0 && show(Infinity));
  choose(parting ? 1 : 0);
}
