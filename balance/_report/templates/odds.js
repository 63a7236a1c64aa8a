// Each player's chance to win over one game, with its largest swings. `go` is called with the step that is clicked.
function drawOdds(panel, game, colours, go) {
  const DASHES = ["none", "7 3", "2 3", "9 3 2 3"], MOST_SWINGS = 3, LEAST_SWING = 5;
  const svg = panel.querySelector(".chart svg"), last = Math.max(game.odds.length - 1, 1);
  const make = (tag, text) => Object.assign(document.createElement(tag), { textContent: text });

  function draw(parent, tag, attributes) {
    const node = parent.appendChild(document.createElementNS(svg.namespaceURI, tag));
    for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
    return node;
  }
  const line = (parent, seat, d) =>
    draw(parent, "path", { d, stroke: colours[game.order[seat]][0], "stroke-dasharray": DASHES[seat] });

  // The winning move is no news, and one turn gets one swing.
  function largestSwings() {
    const swings = game.odds.slice(1, game.winner ? -1 : undefined).map((now, before) => {
      const gains = now.map((chance, seat) => chance - game.odds[before][seat]), gain = Math.max(...gains);
      return { step: before + 1, turn: game.steps[before + 1][0], seat: gains.indexOf(gain), gain };
    });
    swings.sort((a, b) => b.gain - a.gain);
    const large = swings.filter((one) => one.gain >= LEAST_SWING && one === swings.find(({ turn }) => turn === one.turn));
    return large.slice(0, MOST_SWINGS);
  }

  svg.replaceChildren();
  svg.setAttribute("viewBox", `0 0 ${last} 100`);
  svg.onclick = ({ clientX }) => {
    const { left, width } = svg.getBoundingClientRect();
    go(Math.round(((clientX - left) / width) * last));
  };
  game.order.forEach((_, seat) => line(svg, seat, `M${game.odds.map((now, step) => `${step} ${100 - now[seat]}`).join(" ")}`));
  const cursor = draw(svg, "path", { stroke: "#1f2933", style: "stroke-width: 1" });

  const marks = panel.querySelector(".chart div"), list = panel.querySelector(".swings");
  marks.replaceChildren();
  list.replaceChildren();
  largestSwings().forEach(({ step, turn, seat, gain }, rank) => {
    const [, mover, deed] = game.steps[step], now = game.odds[step][seat], mark = make("button", rank + 1);
    const told = make("button", `Turn ${turn}: ${game.order[mover]} ${deed}. The chance of ${game.order[seat]} goes from ${now - gain}% to ${now}%.`);
    Object.assign(mark.style, { left: `${(100 * step) / last}%`, top: `${100 - now}%`, borderColor: colours[game.order[seat]][0], zIndex: MOST_SWINGS - rank });
    mark.title = told.textContent;
    mark.onclick = told.onclick = () => {
      go(step);
      panel.parentElement.querySelector(".board").scrollIntoView({ block: "nearest" });
    };
    marks.append(mark);
    list.appendChild(make("li")).append(told);
  });

  function show(step) {
    cursor.setAttribute("d", `M${step} 0V100`);
    panel.querySelector(".chances").replaceChildren(
      ...game.order.map((colour, seat) => {
        const entry = make("span");
        line(draw(entry, "svg", { viewBox: "0 0 26 10" }), seat, "M0 5H26");
        entry.append(`${colour} ${game.odds[step][seat]}%`);
        return entry;
      }),
    );
  }
  return { show };
}
