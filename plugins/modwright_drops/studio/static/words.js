// How records, modes and places are worded and linked.

import { address, t } from "/static/studio.js";
import { state } from "./draft.js";

export function modeName(number) {
  const name = state.modes.find((mode) => mode.number === number)?.name;
  return name ? t(`mode.${name}`, {}, name) : t("mode.unknown", { number });
}

export function sourceName({ source_kind: kind, source_id: id, source_name: name }) {
  return name || t(`source.${kind || "unknown"}_id`, { id });
}

export function dropsName({ item, item_name: name, entries, lists }) {
  if (lists.length) return t("lists.named", { ids: lists.join(", ") });
  const first = name || t("item_id", { id: item });
  return entries > 1 ? t("and_more", { first, count: entries - 1 }) : first;
}

export const fileName = (path) => path.split("/").at(-1);
export const listName = ({ id, path }) => `${id} · ${fileName(path)}`;
export const recordLink = (index) => address.link({ tab: null, record: index, q: null, mode: null });
export const textLink = (file, line) => address.link({ tab: "text", file, line });

/** The address of a diagnostic's line in the text view. */
export function placeLink({ file, line }) {
  const path = state.paths.find((each) => file.replaceAll("\\", "/").toLowerCase().endsWith(each));
  return path && textLink(path, line);
}
