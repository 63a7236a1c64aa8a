"use strict";
// Draws one position: its ship, its pieces and any marks of the latest move. board.py gives `board`.
// Lengths are in hundredths of a square, from the city's north-west corner.
function drawBoard(svg, board, order, position) {
  const SQUARE = 100, WALL = 44, SEA = 130, INK = "#1f2933", STONE = "#ddd6c8", ALARM = "#b3123f";
  const width = board.trade[0].length * SQUARE, height = board.rows.length * SQUARE;
  const top = (row) => board.rows.indexOf(row) * SQUARE;

  function add(tag, attributes, text, parent = svg) {
    const node = document.createElementNS(svg.namespaceURI, tag);
    for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
    if (text !== undefined) node.textContent = text;
    return parent.appendChild(node);
  }
  const box = ([x, y, w, h], inset, look) =>
    add("rect", { x: x + inset, y: y + inset, width: w - 2 * inset, height: h - 2 * inset, rx: 6, ...look });
  const write = (x, y, text, size, fill, look) => add("text", { x, y, "font-size": size, fill, ...look }, text);

  function wallSpace(run, place) {
    if (run === "east_top") return [width, (1 + place) * SQUARE, WALL, SQUARE];
    if (run === "east_bottom") return [width, height - (2 + place) * SQUARE, WALL, SQUARE];
    const length = Math.min(SQUARE, width / board.sideSpaces);
    return [place * length, run === "north" ? -WALL : height, length, WALL];
  }

  function drawGround() {
    box([-SEA, 0, SEA, height], 3, { fill: "#cfe4ee" });
    board.rows.forEach((row, index) => {
      const y = index * SQUARE, here = row === position.ship;
      write(-30, y + 50, row, 32, INK, { "font-weight": here ? 700 : 400 });
      board.trade[index].forEach((points, col) => {
        box([col * SQUARE, y, SQUARE, SQUARE], 2, { fill: here ? "#fdf3cf" : "#fff" });
        if (points) write(col * SQUARE + 50, y + 50, points > 2 ? `${points}◆` : "◆".repeat(points), 26, "#a79c8a");
      });
      if (index && index < board.rows.length - 1) box(wallSpace("east_top", index - 1), 4, { fill: STONE });
    });
    for (let place = 0; place < board.sideSpaces; place++) {
      for (const run of ["north", "south"]) box(wallSpace(run, place), Math.min(4, 40 / board.sideSpaces), { fill: STONE });
    }
    board.trade[0].forEach((_, col) => write(col * SQUARE + 50, height + WALL + 22, col, 26, "#5f6b76"));
    write(board.churchSite[1] * SQUARE + 50, top(board.churchSite[0]) + 50, "✚", 48, "#a79c8a");
    if (position.ship !== null) {
      const hull = "M0 58h62l-13 20h-38zM34 12v40h24zM29 20v32h-21z";
      add("path", { class: "ship", d: hull, fill: INK, transform: `translate(${8 - SEA} ${top(position.ship)})` });
    }
  }

  // The largest type in which the name fits the tile, broken between words if it can be, and else within them.
  function fitName(name, across, down) {
    const length = (text) => [...text].reduce((sum, letter) => sum + (letter > "\u2e7f" ? 1 : 0.57), 0);
    for (let size = 26; ; size -= 2) {
      const room = across / size, most = Math.floor(down / size), lines = [""];
      const words = name.split(/[_ ]+/), isWhole = words.every((word) => length(word) <= room);
      for (const word of words) {
        if (lines.at(-1) && length(`${lines.at(-1)} ${word}`) > room) lines.push("");
        for (const letter of (lines.at(-1) ? " " : "") + word) {
          if (length(lines.at(-1) + letter) > room) lines.push("");
          lines[lines.length - 1] += letter;
        }
      }
      if (lines.length <= most && (isWhole || size <= 18)) return [lines, size];
      if (size <= 16) return [[...lines.slice(0, most - 1), `${lines[most - 1].slice(0, -1)}…`], size];
    }
  }

  function drawBuilding(kind, [x, y], fill, ink, letter) {
    const area = [x, y, kind.width * SQUARE, kind.height * SQUARE], middle = x + area[2] / 2;
    const shape = box(area, 5, { fill });
    if (kind.protected) box(area, 9, { class: "protected", fill: "none", stroke: ink, "stroke-width": 3 });
    const [lines, size] = fitName(kind.name, area[2] - 12, area[3] - 40);
    lines.forEach((text, line) => {
      write(middle, y + area[3] / 2 + 12 + size * (line - (lines.length - 1) / 2), text, size, ink, { class: "name" });
    });
    write(x + 21, y + 22, letter, 22, ink, { "font-weight": 700 });
    if (kind.trade) write(x + 48, y + 22, `${kind.trade > 1 ? kind.trade : ""}◆`, 18, ink);
    for (const row of new Set(kind.cubes)) {
      const cubes = kind.cubes.filter((each) => each === row).length;
      write(x + area[2] - 24, y + row * SQUARE + 22, cubes > 1 ? `${cubes}■` : "■", 24, ink);
    }
    return shape;
  }

  function about(kind) {
    const facts = [kind.pays && `pays ${kind.pays}`, kind.trade && `${kind.trade} trade`, kind.protected && "protected"];
    return [kind.name, ...facts.filter(Boolean)].join(", ");
  }

  function drawMark([what, row, col, across, down]) {
    const area = [col * SQUARE, top(row), across * SQUARE, down * SQUARE];
    const look = { class: `mark ${what}`, fill: "none", "stroke-width": 8, "pointer-events": "none" };
    if (what === "paid") return box(area, 3, { ...look, stroke: "#f0a000", "stroke-width": 10 });
    if (what === "raided" || what === "unpaid") return box(area, 0, { ...look, stroke: ALARM });
    // What has gone is outlined where it stood, on white so that it shows on any tile.
    for (const [stroke, dashes] of [["#fff", "none"], [what === "removed" ? ALARM : INK, "12 9"]]) {
      const line = { ...look, stroke, "stroke-width": 5, "stroke-dasharray": dashes, class: stroke === "#fff" ? "" : look.class };
      if (what === "removed") box(area, 2, line);
      else add("circle", { cx: area[0] + 50, cy: area[1] + 50, r: 43, ...line });
    }
  }

  function drawPiece([type, seat, what, row, col], isNew) {
    const colour = order[seat], [fill, ink] = board.colours[colour], letter = colour[0].toUpperCase();
    const x = col * SQUARE, y = top(row);
    let shape;
    if (type === "building") {
      shape = drawBuilding(board.kinds[what], [x, y], fill, ink, letter);
    } else if (type === "permit") {
      shape = add("circle", { cx: x + 50, cy: y + 50, r: 36, fill });
      write(x + 50, y + 51, letter + what, String(what).length > 1 ? 26 : 31, ink, { "font-weight": 700 });
    } else if (type === "church") {
      shape = box([x, y, SQUARE, SQUARE], 5, { fill });
      write(x + 50, y + 60, "✚", 44, ink);
      write(x + 21, y + 22, letter, 22, ink, { "font-weight": 700 });
      write(x + 74, y + 22, "■", 24, ink);
    } else {
      const space = wallSpace(row, col), [left, upper, w, h] = space, upright = h > w && what;
      shape = box(space, Math.min(4, w / 8), { fill });
      write(left + w / 2, upper + h / 2 - 16 * upright, letter + (what && !upright ? " ■" : ""), 24, ink);
      if (upright) write(left + w / 2, upper + h / 2 + 16, "■", 24, ink);
    }
    shape.setAttribute("class", type);
    add("title", {}, `${colour}'s ${type === "building" ? about(board.kinds[what]) : type === "permit" ? String(what).replace(/^\d+/, "$&-permit ").trim() : type}`, shape);
    if (isNew) Object.assign(shape.style, { stroke: INK, strokeWidth: 8 });
  }

  svg.replaceChildren();
  svg.setAttribute("viewBox", [-SEA, -WALL, SEA + width + WALL, height + 2 * WALL + 44].join(" "));
  drawGround();
  for (const [piece, isNew] of position.pieces) drawPiece(piece, isNew);
  for (const mark of position.marks ?? []) drawMark(mark);
  return { sea: SEA, wallSpace }; // for whatever draws on top
}
