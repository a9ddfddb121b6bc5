// Calling the page's server functions.

import { boot, lang, t } from "./context.js";
import { h } from "./dom.js";

const TOKEN = "modwright.token";
const JOB_POLL_MS = 200;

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

async function respond(path, body) {
  const headers = {
    "Content-Type": "application/json",
    "X-Studio-Token": localStorage.getItem(TOKEN) ?? "",
    "X-Studio-Workspace": boot.workspace,
  };
  const options = body === undefined ? { headers } : { headers, method: "POST", body: JSON.stringify(body) };
  const response = await fetch(`${path}?lang=${lang}`, options).catch(offline);
  if (!response.ok) throw new StudioError((await response.json().catch(offline)).diagnostics, response.status);
  return response;
}

export const send = async (path, body) => (await respond(path, body)).json().catch(offline);

/** Call one of the page's `@api.read` functions. Rejects with a StudioError. */
export async function read(name, values = {}) {
  return send(`/api/${boot.page}/${name}`, values);
}

/** Call one of the page's `@api.write` functions. */
export const write = read;

/** Call a function that returns a `Download`, and save the file. */
export async function download(name, values = {}) {
  const response = await respond(`/api/${boot.page}/${name}`, values);
  const names = [
    ...response.headers.get("Content-Disposition").matchAll(/filename(?:\*=UTF-8''|=)"?([^";]+)/g),
  ];
  const href = URL.createObjectURL(await response.blob().catch(offline));
  h("a", { href, download: decodeURIComponent(names.at(-1)[1]) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Wrap an async function so that a call that a newer one has overtaken never settles. */
export function latest(action) {
  let newest = 0;
  return (...values) => {
    const mine = ++newest;
    return new Promise((resolve, reject) => {
      action(...values).then(
        (result) => mine === newest && resolve(result),
        (error) => mine === newest && reject(error),
      );
    });
  };
}

/** Follow a job (or its id), calling `onProgress(done, total)`. Gives its result, or null if it was cancelled. */
export async function watch(job, onProgress = () => {}) {
  for (;;) {
    const now = await send(`/jobs/${encodeURIComponent(job.id ?? job)}`);
    if (now.state === "failed") throw new StudioError(now.diagnostics);
    if (now.state !== "running") return now.result;
    onProgress(now.done, now.total);
    await new Promise((resolve) => setTimeout(resolve, JOB_POLL_MS));
  }
}

export const cancel = (job) => send(`/jobs/${encodeURIComponent(job.id ?? job)}`, {});

/** Call `listener` whenever a file under the opened paths has changed, by a save of the page's own too. */
export function onFilesChanged(listener) {
  addEventListener("studio:files", () => listener());
}
