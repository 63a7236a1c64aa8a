// Starting studies, and fetching results.
import { send } from "../rules/actions.js";
import { atDesk, call } from "../server.js";
import { complain, state, toast, update } from "../state.js";

export const shelf = {
  history: null,
  open: null, // the result being read
  ticked: [], // folders to compare
  awaited: new Set(), // studies that this tab started
};

export const loadHistory = () => call("history").then((history) => update(shelf, { history }), complain);

/** A default folder is used again by later studies, so each reading gets a frame of its own. */
export const read = (folder) =>
  call("result", { folder }).then(
    (result) => update(shelf, { open: { ...result, at: Date.now(), point: 0 } }),
    complain,
  );

const awaiting = ({ name }) => shelf.awaited.add(name);

export const start = (form) => atDesk("studies", form).then(awaiting);

export const compareTicked = () =>
  call("compare", { folders: shelf.ticked, experts: state.rules.experts })
    .then(awaiting)
    .then(() => update(shelf, { ticked: [] }), complain);

export function act(name, action) {
  if (action === "resume") awaiting({ name });
  call(`studies/${name}/${action}`, {}).catch(complain);
}

export async function fullReport() {
  await start({ study: "report", experts: state.rules.experts });
  shelf.open = null;
  location.hash = "studies";
}

export async function loadPick(folder, point) {
  await send("pick", { folder, point });
  location.hash = "rules";
  toast("Those rules are now in the editor. Undo brings back the earlier ones.");
}
