// Calling the page's server functions.

import { boot, lang, t } from "./context.js";
import { h } from "./dom.js";

const TOKEN = "modwright.token";

/** A refusal or a failure, with the `diagnostics` that explain it. */
export class StudioError extends Error {
  constructor(diagnostics, status = 0) {
    super(diagnostics.map((each) => each.message).join("\n"));
    Object.assign(this, { diagnostics, status });
  }
}

/** Move the token from the address to the browser's store, so that every address is safe to share. */
export function takeToken() {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (!token) return;
  localStorage.setItem(TOKEN, token);
  history.replaceState(null, "", location.pathname + location.search);
}

// The server can stop before its answer or in the middle of it.
function offline() {
  throw new StudioError([{ severity: "error", message: t("offline") }]);
}

/** The server names a bad argument as the code does; the reader knows it by its control's label. */
function underItsLabel(diagnostic) {
  const [spelled, name] = (diagnostic.code === "refused" && /^`(?:\w+\.)*(\w+)`/.exec(diagnostic.message)) || [];
  const label = name && document.querySelector(`label:has([name="${name}"]) > .label`)?.textContent;
  if (!label || label === name) return diagnostic;
  return { ...diagnostic, message: diagnostic.message.replace(spelled, `“${label}”`) };
}

async function respond(page, name, values = {}) {
  const headers = {
    "Content-Type": "application/json",
    "X-Studio-Token": localStorage.getItem(TOKEN) ?? "",
    "X-Studio-Workspace": boot.workspace,
  };
  const options = { headers, method: "POST", body: JSON.stringify(values) };
  const response = await fetch(`/api/${page}/${name}?lang=${lang}`, options).catch(offline);
  if (response.ok) return response;
  const { diagnostics } = await response.json().catch(offline);
  throw new StudioError(diagnostics.map(underItsLabel), response.status);
}

const answer = async (...request) => (await respond(...request)).json().catch(offline);

/** Call one of the page's server functions. Rejects with a StudioError. */
export const call = (name, values) => answer(boot.page, name, values);

/** Call one of the functions in shell.py. */
export const callShell = (name, values) => answer("_", name, values);

/** Call a function that returns a `Download`, and save the file. */
export async function download(name, values) {
  const response = await respond(boot.page, name, values);
  const names = [
    ...response.headers.get("Content-Disposition").matchAll(/filename(?:\*=UTF-8''|=)"?([^";]+)/g),
  ];
  const href = URL.createObjectURL(await response.blob().catch(offline));
  h("a", { href, download: decodeURIComponent(names.at(-1)[1]) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Wrap an async function so that it runs once at a time, and a call that a newer one overtakes never settles. */
export function latest(action) {
  let [newest, turn] = [0, Promise.resolve()];
  return (...values) =>
    new Promise((resolve, reject) => {
      const mine = ++newest;
      const ifNewest = (go) => (value) => mine === newest && go(value);
      turn = turn.then(ifNewest(() => action(...values).then(ifNewest(resolve), ifNewest(reject))));
    });
}

/** Follow a job, calling `onProgress(done, total)`. Gives whether it ran to its end. */
export async function watch(job, onProgress) {
  for (;;) {
    const { state, done, total, diagnostics } = await callShell("watch", { job });
    if (state === "failed") throw new StudioError(diagnostics);
    if (state !== "running") return state === "done";
    onProgress(done, total);
  }
}

export const cancel = (job) => callShell("cancel", { job });

/** Call `listener` whenever a file under the opened paths has changed, by a save of the page's own too. */
export function onFilesChanged(listener) {
  addEventListener("studio:files", () => listener());
}
