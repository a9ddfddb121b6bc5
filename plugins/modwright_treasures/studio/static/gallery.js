// The cards by tier, under the coverage of the three directions.

import {
  actions,
  address,
  arrowKeys,
  empty,
  fill,
  h,
  icon,
  inSteps,
  notice,
  searchBox,
  select,
  t,
} from "/static/studio.js";
import { DIRECTION_ICONS, card } from "./card.js";
import { NEW, drafts, itemLink } from "./drafts.js";

const CARDS_AT_ONCE = 60;

export function gallery(page) {
  const [top, shelves] = [h(".stack"), arrowKeys(h(".stack"), "a.card")];

  function draw() {
    const { items, terms } = page.catalogue;
    const [mod, way, words] = [address.get("mod"), address.get("direction"), address.get("q").toLowerCase()];
    const ofMod = items.filter((item) => !mod || item.mod === mod);
    const matches = (item) =>
      `${item.id} ${item.name} ${item.desc} ${JSON.stringify(item.value)}`.toLowerCase().includes(words);
    const chosen = ofMod.filter((item) => (!way || item.directions.includes(way)) && matches(item));
    const cardless = drafts.keys().filter((key) => !items.some(({ id }) => id === key));
    fill(top, cardless.map(draftNotice), coverage(ofMod, terms.tiers, way));
    const nothing = items.length
      ? empty(t("nothing_matches"), t("no_match_hint"), { icon: "search" })
      : empty(t("none"), t("none_hint"));
    fill(shelves, chosen.length ? terms.tiers.map((tier) => shelf(tier, chosen)) : h(".panel", nothing));
  }

  function follow() {
    const mods = [["", t("every_mod")], ...new Set(page.catalogue.items.map((item) => item.mod))];
    actions(
      searchBox(address.get("q"), (q) => (address.set({ q }), draw())),
      select(mods, address.get("mod"), (mod) => address.go({ mod }), { name: "mod", "aria-label": t("mod") }),
      h("a.button.primary", { href: itemLink(NEW) }, icon("plus"), t("new")),
    );
    draw();
  }
  return { element: h(".stack", top, shelves), follow, draftChanged: draw };
}

function draftNotice(key) {
  const text = key === NEW ? t("new_draft") : t("missing_draft", { id: key });
  return notice("info", text, h("a", { href: itemLink(key) }, t("resume")));
}

function shelf(tier, items) {
  const drafted = drafts.keys();
  const own = items.filter((item) => item.value.tier === tier);
  const linked = (item) => card(item, { href: itemLink(item.id), drafted: drafted.includes(item.id) });
  const cards = inSteps(h(".cards"), own, CARDS_AT_ONCE, linked);
  const heading = h("h2.row", h("i.gem"), t(`tier.${tier}`), h("small", t("items", { count: own.length })));
  return own.length > 0 && h("section.stack.tight.shelf", { class: tier }, heading, cards);
}

function coverage(items, tiers, chosen) {
  const used = tiers.filter((tier, index) => index < 3 || items.some((item) => item.value.tier === tier));
  const tiles = Object.entries(DIRECTION_ICONS).map(([name, picture]) => {
    const serving = items.filter((item) => item.directions.includes(name));
    const counts = used.map((tier) => [tier, serving.filter((item) => item.value.tier === tier).length]);
    const href = address.link({ direction: name === chosen ? null : name });
    return h(
      "a.panel.direction",
      { href, "data-key": name, "aria-current": name === chosen },
      h(
        ".row",
        h("span.way", { class: name }, icon(picture)),
        h("b.grow", t(`direction.${name}`)),
        h("b.total", serving.length),
      ),
      h(
        ".share",
        counts.map(([tier, count]) => count > 0 && h("i", { class: tier, style: { flex: count } })),
      ),
      h(
        ".row.wrap",
        counts.map(([tier, count]) =>
          h("small.row", { class: tier }, h("i.gem"), `${t(`tier.${tier}`)} ${count}`),
        ),
      ),
    );
  });
  return h("nav.coverage", { "aria-label": t("coverage") }, tiles);
}
