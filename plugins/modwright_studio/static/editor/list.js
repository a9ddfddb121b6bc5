// The parts of a view that lists entries as cards.

import { actions, address, empty, h, icon, inSteps, notice, searchBox, select, t } from "../studio.js";
import { NEW, drafts, itemLink } from "./drafts.js";

const CARDS_AT_ONCE = 60;

/** The entries that fit the mod and, unless `anyWords`, the search in the address. */
export function matching(items, { anyWords } = {}) {
  const [mod, words] = [address.get("mod"), anyWords ? "" : address.get("q").toLowerCase()];
  const text = (item) => `${item.id} ${item.name} ${item.desc} ${JSON.stringify(item.value)}`.toLowerCase();
  return items.filter((item) => (!mod || item.mod === mod) && (!words || text(item).includes(words)));
}

/** Cards that open their entries. */
export function cardList(page, items) {
  const drafted = drafts.keys();
  const linked = (item) =>
    page.look.card(item, { href: itemLink(item.id), drafted: drafted.includes(item.id), page });
  return inSteps(h(".cards"), items, CARDS_AT_ONCE, linked);
}

/** A notice for each draft that has no card. */
export function draftNotices(items) {
  const cardless = drafts.keys().filter((key) => !items.some(({ id }) => id === key));
  return cardless.map((key) => {
    const text = key === NEW ? t("edit.new_draft") : t("edit.missing_draft", { id: key });
    return notice("info", text, h("a", { href: itemLink(key) }, t("edit.resume")));
  });
}

/** What to show when no card is. */
export function nothingListed(items) {
  const nothing = items.length
    ? empty(t("nothing_matches"), t("edit.no_match_hint"), { icon: "search" })
    : empty(t("edit.none"), t("edit.none_hint"));
  return h(".panel", nothing);
}

/** Put the search, the choice of mod and the button for a new entry beside the title. */
export function listActions(items, redraw) {
  const mods = [["", t("edit.every_mod")], ...new Set(items.map((item) => item.mod))];
  const chooseMod = (mod) => address.go({ mod });
  actions(
    searchBox(address.get("q"), (q) => (address.set({ q }), redraw())),
    select(mods, address.get("mod"), chooseMod, { name: "mod", "aria-label": t("edit.mod") }),
    h("a.button.primary", { href: itemLink(NEW) }, icon("plus"), t("edit.new")),
  );
}
