// The page is described anew after each change, and only what differs is touched, so focus and scrolling stay.
// Text only ever becomes text nodes.
const SVG = "http://www.w3.org/2000/svg";
const LIVE = ["value", "checked"]; // the user changes these, so they are compared with the element itself

/** h("button.main", { onclick }, "Save"). `key` tells elements apart, and `draw(element)` fills one by itself. */
export function h(spec, ...rest) {
  const [tag, ...classes] = spec.split(".");
  const hasProps = rest[0]?.constructor === Object && !rest[0].isNode;
  const props = hasProps ? { ...rest.shift() } : {};
  const marks = Object.entries(props.class ?? {}).flatMap(([name, isOn]) => (isOn ? [name] : []));
  props.class = [...classes, ...marks].join(" ") || null;
  if (tag === "button") props.type ??= "button";
  return { isNode: true, tag: tag || "div", props, children: rest.flat(Infinity) };
}

export function patch(parent, children) {
  children.forEach((child, index) => {
    const old = parent.childNodes[index];
    const node = child?.isNode ? element(parent, old, child) : text(old, child);
    if (node !== old) old ? old.replaceWith(node) : parent.append(node);
    if (child?.isNode) child.props.draw?.(node);
  });
  while (parent.childNodes.length > children.length) parent.lastChild.remove();
}

function text(old, value) {
  const words = value === null || value === undefined || value === false ? "" : String(value);
  if (old?.nodeType !== Node.TEXT_NODE) return document.createTextNode(words);
  if (old.data !== words) old.data = words;
  return old;
}

function element(parent, old, { tag, props, children }) {
  const isSame = old?.localName === tag && old.props.key === props.key;
  const inSvg = tag === "svg" || parent.namespaceURI === SVG;
  const node = isSame ? old : inSvg ? document.createElementNS(SVG, tag) : document.createElement(tag);
  const before = node.props ?? {};
  for (const name of Object.keys({ ...before, ...props })) {
    if (props[name] !== before[name]) assign(node, name, props[name]);
  }
  node.props = props;
  if (children.length || !props.draw) patch(node, children);
  for (const name of LIVE) if (name in props && String(node[name]) !== String(props[name])) node[name] = props[name];
  return node;
}

function assign(node, name, value) {
  if (name === "key" || name === "draw" || LIVE.includes(name)) return;
  if (name.startsWith("on")) node[name] = value ?? null;
  else if (name === "style") Object.entries(value ?? {}).forEach(([key, each]) => node.style.setProperty(key, each));
  else if (value === null || value === undefined || (value === false && !name.startsWith("aria-")))
    node.removeAttribute(name);
  else node.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : value);
}
