// The reports' board, with room for things on top of it.
import { h, patch } from "./dom.js";

/** `overlay` is given what drawBoard returns, and describes what lies on the board. */
export function boardPicture({ board, order, position }, overlay) {
  function draw(svg) {
    const shown = JSON.stringify([board, order, position]);
    if (svg.shown !== shown) {
      Object.assign(svg, { shown, layout: drawBoard(svg, board, order, position) });
      svg.append(document.createElementNS(svg.namespaceURI, "g"));
    }
    patch(svg.lastChild, overlay?.(svg.layout) ?? []);
  }
  return h("svg.board", { role: overlay ? "group" : "img", "aria-label": "The board", draw });
}
