// Changes to the rules. They go to the server one at a time, in order, and each comes back with all the rules.
import { atDesk } from "../server.js";
import { complain, redraw, state, update } from "../state.js";

export const editor = {
  pending: 0, // changes that the server has not answered, during which no figure is current
  typed: new Map(), // by key: what a field shows until the server has taken it
  errors: new Map(), // by key
  menu: null, // the key whose menu is open
  unfolded: new Set(),
};

let line = Promise.resolve();
const waiting = new Map(); // by key: an edit that has not left yet

function inLine(request) {
  const answered = line.then(request).then((rules) => update(state, { rules }));
  line = answered.catch(() => {});
  return answered;
}

function change(request) {
  update(editor, { pending: editor.pending + 1, menu: null });
  return inLine(request).finally(() => update(editor, { pending: editor.pending - 1 }));
}

export const refresh = () => inLine(() => atDesk("rules")).catch(() => {});

export async function send(path, body) {
  await change(() => atDesk(path, body));
  [...editor.errors.keys()].forEach(forget);
}

export const attempt = (path, body) => send(path, body).catch(complain);

/** `body` holds `set`, `split` or `join`. A refusal is shown beside the field of that key. */
export function edit(key, body) {
  const isTyped = editor.typed.has(key),
    isWaiting = waiting.has(key);
  if (isTyped) waiting.set(key, body);
  if (isTyped && isWaiting) return; // quick clicks on one stepper become one change
  let sent;
  const request = () => {
    [body, sent] = [(isTyped && waiting.get(key)) || body, editor.typed.get(key)];
    waiting.delete(key);
    return atDesk("edit", body);
  };
  const accepted = () => {
    if (editor.typed.get(key) === sent) editor.typed.delete(key);
    for (const other of editor.errors.keys())
      if (other === key || !editor.typed.has(other)) editor.errors.delete(other);
  };
  change(request)
    .then(accepted, (error) => editor.errors.set(key, error.message))
    .then(redraw);
}

export function forget(key) {
  editor.typed.delete(key);
  editor.errors.delete(key);
  redraw();
}
