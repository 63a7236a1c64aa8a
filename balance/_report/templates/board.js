"use strict";
// Draws one position. Lengths are in hundredths of a square, from the city's north-west corner.
function drawBoard(svg, board, order, position) {
  const SQUARE = 100, WALL = 44, SEA = 130, INK = "#1f2933", STONE = "#ddd6c8";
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

  function drawBuilding(kind, [x, y], fill, ink, letter) {
    const area = [x, y, kind.width * SQUARE, kind.height * SQUARE], middle = x + area[2] / 2;
    const shape = box(area, 5, { fill });
    const words = area[2] > SQUARE && kind.name.length < 13 ? [kind.name] : kind.name.split(/[_ ]/).slice(0, 2);
    const room = Math.floor(area[2] / 14) - 1;
    words.forEach((word, line) => {
      const text = word.length > room ? word.slice(0, room - 1) + "…" : word;
      write(middle, y + area[3] / 2 + 8 + 25 * (line - (words.length - 1) / 2), text, 25, ink);
    });
    write(x + 21, y + 22, letter, 22, ink, { "font-weight": 700 });
    for (const row of new Set(kind.cubes)) {
      const cubes = kind.cubes.filter((each) => each === row).length;
      write(x + area[2] - 26, y + row * SQUARE + 22, cubes > 1 ? `${cubes}■` : "■", 24, ink);
    }
    return shape;
  }

  function drawPiece([type, seat, what, row, col], isNew) {
    const colour = order[seat], [fill, ink] = board.colours[colour], letter = colour[0].toUpperCase();
    const x = col * SQUARE, y = top(row);
    let shape;
    if (type === "building") {
      shape = drawBuilding(board.kinds[what], [x, y], fill, ink, letter);
    } else if (type === "permit") {
      shape = add("circle", { cx: x + 50, cy: y + 50, r: 36, fill });
      write(x + 50, y + 51, letter + what, 31, ink, { "font-weight": 700 });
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
    add("title", {}, `${colour}'s ${type === "building" ? board.kinds[what].name : type}`, shape);
    if (isNew) Object.assign(shape.style, { stroke: INK, strokeWidth: 8 });
  }

  svg.replaceChildren();
  svg.setAttribute("viewBox", [-SEA, -WALL, SEA + width + WALL, height + 2 * WALL + 44].join(" "));
  drawGround();
  for (const [piece, isNew] of position.pieces) drawPiece(piece, isNew);
}
