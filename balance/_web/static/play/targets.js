// The places where the tool in hand may go, on the board and with their price.
import { h } from "../dom.js";
import { playAt, table } from "./actions.js";

const SQUARE = 100;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const FREE = ["sail", "resettle", "first_tile"];
const cardsIn = ({ price }) => price.influence.reduce((sum, cards) => sum + cards);
export const cheapest = (moves) => moves.toSorted((a, b) => cardsIn(a) - cardsIn(b) || a.price.gold - b.price.gold)[0];

function areaOf(place, { rows, trade }, layout) {
  if (place.run) return layout.wallSpace(place.run, place.space);
  if (place.sea) return [-layout.sea, rows.indexOf(place.sea) * SQUARE, layout.sea + trade[0].length * SQUARE, SQUARE];
  return [place.col, rows.indexOf(place.row), place.width, place.height].map((squares) => squares * SQUARE);
}

/** A coin for gold, and a card for influence. */
function priceTag(gold, cards) {
  const hasCoin = gold > 0 || !cards,
    shift = hasCoin && cards ? 20 : 0;
  return [
    hasCoin && [h("circle.coin", { r: 24, cx: -shift }), h("text", { x: -shift }, gold)],
    cards > 0 && [
      h("rect.cards", { x: shift - 15, y: -21, width: 30, height: 42, rx: 5 }),
      h("text.light", { x: shift }, cards),
    ],
  ];
}

/** What each building pays, in its corner. */
export const incomes = ({ incomes: earners, board }) =>
  earners.map(({ row, col, width, height, gold, influence }) => {
    const x = (col + width) * SQUARE - (gold && influence ? 36 : 21),
      top = board.rows.indexOf(row);
    const y = height > 1 || width > 1 ? (top + height) * SQUARE - 22 : top * SQUARE + 22;
    return h("g.income", { transform: `translate(${x} ${y}) scale(0.55)` }, priceTag(gold, influence));
  });

function target(spot, tool, layout, fewestCards) {
  const [x, y, width, height] = areaOf(spot.place, table.game.board, layout),
    move = cheapest(spot.moves),
    cards = cardsIn(move);
  const centre = [x + (spot.place.sea ? 40 : width / 2), y + height / 2].join(" ");
  const look = {
    dear: cards > fewestCards,
    row: spot.place.sea,
    hinted: table.hint?.spot === spot || table.paying === spot.moves,
    large: !spot.place.sea && width * height > 1.5 * SQUARE ** 2,
  };
  const onkeydown = (event) => ["Enter", " "].includes(event.key) && (event.preventDefault(), playAt(spot));
  const props = {
    key: `${table.game.version} ${tool.label} ${centre}`,
    role: "button",
    tabindex: -1,
    "aria-label": move.words,
    "data-centre": centre,
  };
  return h(
    "g.target",
    { ...props, class: look, onclick: () => playAt(spot), onkeydown },
    h("title", move.words),
    h("rect.area", { x: x + 4, y: y + 4, width: width - 8, height: height - 8, rx: 8 }),
    h(
      "g",
      { transform: `translate(${centre})` },
      h("rect.reach", { x: -SQUARE / 2, y: -SQUARE / 2, width: SQUARE, height: SQUARE }),
      FREE.includes(tool.type) ? h("circle.free", { r: 16 }) : priceTag(move.price.gold, cards),
    ),
  );
}

export function targets(layout) {
  const tool = table.game.tools[table.tool];
  if (!tool) return [];
  const fewestCards = Math.min(...tool.spots.map(({ moves }) => cardsIn(cheapest(moves))));
  return tool.spots.map((spot) => target(spot, tool, layout, fewestCards));
}

/** An arrow key goes to the nearest target that way, or at first to the best one. */
export function moveFocus(key) {
  const all = [...document.querySelectorAll(".target")],
    from = document.activeElement;
  if (!ARROWS[key] || !all.length) return false;
  const centre = (node) => node.dataset.centre.split(" ").map(Number),
    [dx, dy] = ARROWS[key];
  const distance = (node) => {
    const [x, y] = centre(node).map((at, axis) => at - centre(from)[axis]),
      ahead = x * dx + y * dy;
    return ahead > 0 ? ahead + 3 * Math.abs(x * dy + y * dx) : Infinity;
  };
  const first = document.querySelector(".target.hinted") ?? document.querySelector(".target:not(.dear)");
  const next = all.includes(from)
    ? all.filter((node) => distance(node) < Infinity).sort((a, b) => distance(a) - distance(b))[0]
    : first;
  next?.focus({ preventScroll: true });
  return true;
}
