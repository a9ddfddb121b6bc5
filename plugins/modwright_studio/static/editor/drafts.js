// Unsaved items, by full id or NEW.

import { address, confirm, draft, t } from "../studio.js";

export const NEW = "new";

/** What the page edits, if it can edit several things: part of its addresses, its calls and its drafts' name. */
export const scope = {};
const store = () => draft(["items", ...Object.values(scope)].join("."));

/** The mod that the user last chose to save into. */
export const home = draft("home");

function link(values) {
  const query = Object.entries(values).map(([name, value]) => `${name}=${encodeURIComponent(value)}`);
  return location.pathname + (query.length ? `?${query.join("&").replaceAll("%3A", ":")}` : "");
}
export const listLink = () => link(scope);
export const itemLink = (item) => link({ ...scope, item });

export const drafts = {
  get: (key) => store().load()?.[key],
  set: (key, value) => store().save({ ...store().load(), [key]: value }),
  drop: (key) => drafts.set(key, undefined),
  keys: () => Object.keys(store().load() ?? {}),

  /** Call `listener(key)` for each draft that another window has changed. */
  onChange: (listener) =>
    store().onChange((now, before) => {
      for (const key in { ...now, ...before }) if (!same(now?.[key], before?.[key])) listener(key);
    }),
};

/** Open the new item's form on these values. Gives false if the user would rather keep what is in it. */
export async function continueAsNew(id, { into, value }) {
  const agreed =
    !drafts.get(NEW) ||
    (await confirm(t("edit.replace_draft"), t("edit.replace_draft_hint"), t("edit.replace"), "danger"));
  if (!agreed) return false;
  drafts.set(NEW, { item: null, new_id: id, into, opened: {}, value });
  address.open(itemLink(NEW));
  return true;
}

/** Equal as data, whatever the order of keys. */
export function same(a, b) {
  if (!a || !b || typeof a !== "object" || typeof b !== "object") return a === b;
  return Object.keys({ ...a, ...b }).every((key) => same(a[key], b[key]));
}
