// Unsaved items, by full id or NEW.

import { draft } from "/static/studio.js";

export const NEW = "new";
const store = draft("items");

export const itemLink = (key) => `${location.pathname}?item=${key}`;

export const drafts = {
  get: (key) => store.load()?.[key],
  set: (key, value) => store.save({ ...store.load(), [key]: value }),
  drop: (key) => drafts.set(key, undefined),
};

/** Equal as data, whatever the order of keys. */
export function same(a, b) {
  if (!a || !b || typeof a !== "object" || typeof b !== "object") return a === b;
  return Object.keys({ ...a, ...b }).every((key) => same(a[key], b[key]));
}
