// Steps through packed games; packed_game in _studies/examples.py gives their form.
for (const viewer of document.querySelectorAll(".viewer")) {
  const find = (selector) => viewer.querySelector(selector);
  const { board, games } = JSON.parse(find("script").textContent);
  const slider = find("input"), choices = [...viewer.querySelectorAll(".choice button")];
  const capital = (text) => text[0].toUpperCase() + text.slice(1);
  const small = (textContent) => Object.assign(document.createElement("small"), { textContent });
  let game, at;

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
      row.insertCell().append(swatch, `${colour} `, small(new Set(game.bots).size > 1 ? game.bots[seat] : ""));
      hands[seat].forEach((number, column) => {
        const gain = number - before[seat][column];
        row.insertCell().append(`${number} `, small(gain ? `${gain > 0 ? "+" : "−"}${Math.abs(gain)}` : ""));
      });
    });
  }

  function show(step) {
    const last = game.steps.length - 1;
    slider.value = at = Math.max(0, Math.min(step, last));
    const [turn, seat, sentence, ship, hands] = game.steps[at];
    const move = at ? `${capital(game.order[seat])} ${sentence}.` : `The set-up. The first to ${board.target} cubes wins.`;
    find(".where").textContent = `Game ${game.game} · turn ${turn} of ${game.turns ?? "many"} · move ${at} of ${last}`;
    find(".move").textContent = at === last ? `${move} ${ending()}` : move;
    showHands(hands, game.steps[Math.max(at - 1, 0)][4], seat);
    drawBoard(find(".board"), board, game.order, { ship, pieces: piecesNow() });
  }

  function choose(index) {
    game = games[index];
    choices.forEach((button, each) => button.setAttribute("aria-pressed", each === index));
    slider.max = game.steps.length - 1;
    show(0);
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
  choose(0);
}
