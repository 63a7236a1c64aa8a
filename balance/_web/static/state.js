// What the whole page shares. Each part keeps the rest of its state to itself.
const PREFERENCES = "balance-preferences";
const FORMAT = 1;

export const state = {
  desk: null,
  readingToken: null,
  rules: null, // as the server last described them
  news: { answer: null, figures: null, studies: [], practice: null, server: {} },
  offline: false,
  toast: null,
  dialog: null, // a function that describes it
};

let painter = () => {},
  isDue = false;

export const paintWith = (paint) => (painter = paint);

export function redraw() {
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    painter();
  });
}

/** Change some state, and show it. */
export function update(target, changes) {
  Object.assign(target, changes);
  redraw();
}

export function toast(text, isError = false) {
  const shown = { text, isError };
  update(state, { toast: shown });
  setTimeout(() => state.toast === shown && update(state, { toast: null }), isError ? 9000 : 4000);
}

export const complain = (error) => toast(error.message, true);

function storedPreferences() {
  try {
    const stored = JSON.parse(localStorage.getItem(PREFERENCES));
    return stored.format === FORMAT ? stored : {};
  } catch {
    return {};
  }
}

export const preferences = {
  pace: 600,
  odds: true,
  seats: ["", "balanced", "balanced", "balanced"],
  ...storedPreferences(),
};

export function prefer(changes) {
  update(preferences, changes);
  localStorage.setItem(PREFERENCES, JSON.stringify({ ...preferences, format: FORMAT }));
}
