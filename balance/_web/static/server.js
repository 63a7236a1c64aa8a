// Requests, this tab's desk on the server, and the stream of its news. Addresses are relative, so they hold the token.
import { redraw, state, update } from "./state.js";

const DESK = "balance-desk-1";
const LOCK = "desk ";
const GONE = "The workbench does not answer. Start it again with balance serve, and open the address that it prints.";

export async function call(path, body) {
  const options = body && {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  const reply = await fetch(`api/${path}`, options).catch(() => null);
  if (!reply || reply.status === 403) throw new Error(GONE);
  const data = await reply.json().catch(() => ({}));
  if (!reply.ok) throw new Error(data.error ?? `The request failed (${reply.status}).`);
  return data;
}

export const atDesk = (path, body) => call(`desks/${state.desk}/${path}`, body);

async function takenDesks() {
  const { held } = (await navigator.locks?.query()) ?? { held: [] };
  return held.filter(({ name }) => name.startsWith(LOCK)).map(({ name }) => name.slice(LOCK.length));
}

/** A tab holds a lock on its desk for as long as it lives, by which other tabs know to take another. */
export async function arrive() {
  const own = sessionStorage.getItem(DESK);
  const sitDown = async () => {
    // After a reload, the page before may take a moment to let go.
    for (let tries = 0; tries < 10 && (await takenDesks()).includes(own); tries++) {
      await new Promise((resume) => setTimeout(resume, 50));
    }
    update(state, await call("desks", { desk: own, taken: await takenDesks() }));
    sessionStorage.setItem(DESK, state.desk);
    navigator.locks?.request(LOCK + state.desk, () => new Promise(() => {}));
  };
  await (navigator.locks?.request("arrival", sitDown) ?? sitDown());
}

/** A browser allows a site few connections, so a tab that is out of sight gives up its stream. */
export function listen(onNews) {
  let stream = null;
  function follow() {
    stream?.close();
    if (document.hidden) return;
    stream = new EventSource(`api/desks/${state.desk}/events`);
    stream.onerror = () => update(state, { offline: true });
    stream.onmessage = ({ data }) => {
      const fresh = JSON.parse(data);
      Object.assign(state.news, fresh);
      state.offline = false;
      onNews(fresh);
      redraw();
    };
  }
  document.addEventListener("visibilitychange", follow);
  addEventListener("pagehide", () => navigator.sendBeacon(`api/desks/${state.desk}/leave`));
  follow();
}
