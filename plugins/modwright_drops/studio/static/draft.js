// The page's link with the draft, which the server holds: its state, and calls that run in the order asked.

import { call, draft, latest, t, toast } from "/static/studio.js";

const TYPING_PAUSE_MS = 600;
const LONGEST_PRESS_MS = 500;
const store = draft("files");
const listeners = [];
const askers = {};
let queue = Promise.resolve();
let released = Promise.resolve();
let waiting = null;

export const state = {};
export const onDraftChanged = (listener) => listeners.push(listener);

// In turn, an answer is never older than an edit that was made before it arrived.
function inTurn(action) {
  const result = queue.then(action);
  queue = result.catch(() => {});
  return result;
}

async function accept(next) {
  next.notices.forEach((text) => toast(text, "warning"));
  const kept = store.load();
  let ours = !kept || kept.session === next.session;
  if (!ours) {
    // It is from an earlier run, and stays in the store until this one has taken it.
    const restored = await call("restore", { files: kept.files }).catch(() => null);
    if (restored?.changed.length && !restored.pending) toast(t("restored"));
    [next, ours] = [restored ?? next, Boolean(restored)];
  }
  if (ours && Object.keys(next.kept).length) store.save({ session: next.session, files: next.kept });
  else if (ours) store.clear();
  const mark = ({ revision, pending, changed, unreadable }) =>
    `${revision} ${pending} ${changed} ${unreadable}`;
  const moved = mark(state) !== mark(next);
  Object.assign(state, next);
  if (moved) released.then(() => listeners.forEach((listener) => listener()));
}

// A press that leaves a field sends it. Drawing again before the release would lose the click.
addEventListener("pointerdown", () => {
  released = new Promise((resolve) => {
    addEventListener("pointerup", () => setTimeout(resolve), { once: true });
    setTimeout(resolve, LONGEST_PRESS_MS);
  });
});

const catchUp = async () => accept(await call("state"));

/** Hear of what other windows and programs have changed. */
export const sync = () => inTurn(catchUp);

/** Read a view. A question that a newer one of its name overtakes is never answered. */
export function ask(name, values) {
  askers[name] ??= latest((asked) => inTurn(() => call(name, asked)));
  return askers[name](values);
}

/**
 * Edit the draft as it was at `view.revision`; if it has moved on, the error is `stale`.
 * With `shown`, the view already shows this edit, and so stays current.
 */
export function edit(view, name, values, { shown = false } = {}) {
  flush();
  return inTurn(async () => {
    const { revision } = view;
    try {
      const reply = await call(name, { revision, ...values });
      if (shown) view.revision = reply.state.revision;
      await accept(reply.state);
      return reply.result ?? true;
    } catch (error) {
      await catchUp().catch(() => {});
      if (revision !== state.revision) Object.assign(error, { stale: true, message: t("stale") });
      throw error;
    }
  });
}

/** Send what is being typed once the typing pauses, or at `flush`. */
export function soon(send) {
  if (waiting?.send !== send) flush();
  clearTimeout(waiting?.timer);
  waiting = { send, timer: setTimeout(flush, TYPING_PAUSE_MS) };
}

export function flush() {
  const { send, timer } = waiting ?? {};
  waiting = null;
  clearTimeout(timer);
  send?.();
}
addEventListener("beforeunload", flush);
