// The cards by tier, under the coverage of the three directions.

import { cardList, draftNotices, listActions, matching, nothingListed } from "/static/editor.js";
import { address, arrowKeys, fill, h, icon, t } from "/static/studio.js";
import { DIRECTION_ICONS } from "./card.js";

export function gallery(page) {
  const [top, shelves] = [h(".stack"), arrowKeys(h(".stack"), "a.card")];

  function draw() {
    const { items, treasure_terms: terms } = page.catalogue;
    const way = address.get("direction");
    const chosen = matching(items).filter((item) => !way || item.directions.includes(way));
    fill(top, draftNotices(items), coverage(matching(items, { anyWords: true }), terms.tiers, way));
    fill(
      shelves,
      chosen.length ? terms.tiers.map((tier) => shelf(page, tier, chosen)) : nothingListed(items),
    );
  }
  const follow = () => (listActions(page.catalogue.items, draw), draw());
  return { element: h(".stack", top, shelves), follow, draftChanged: draw };
}

function shelf(page, tier, items) {
  const own = items.filter((item) => item.value.tier === tier);
  const heading = h("h2.row", h("i.gem"), t(`tier.${tier}`), h("small", t("items", { count: own.length })));
  return own.length > 0 && h("section.stack.tight.shelf", { class: tier }, heading, cardList(page, own));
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
