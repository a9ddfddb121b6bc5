// An item's card.

import { entryCard } from "/static/editor.js";
import { badge, h, icon, t } from "/static/studio.js";

export const DIRECTION_ICONS = { information: "eye", action_resource: "bolt", operating_ability: "tool" };

function price({ keystones, requires }) {
  if (!requires) return [icon("key"), t("card.keystones", { count: keystones })];
  const needs = Object.entries(requires).map(
    ([counter, count]) => `${t(`counter.${counter}`, {}, counter)} ${count}`,
  );
  return [icon("lock"), needs.join(" · ")];
}

export function card(item, options) {
  const { tier, unlock, charges, target } = item.value;
  const emblem = item.directions.map((name) =>
    h("span.way", { class: name, title: t(`direction.${name}`) }, icon(DIRECTION_ICONS[name])),
  );
  const badges = [
    charges && badge(t("card.charges", { count: charges.count, per: t(`per.${charges.per}`) })),
    target && badge(`${target.width ?? 1}×${target.height ?? 1}`),
  ];
  return entryCard(item, {
    ...options,
    tone: tier,
    emblem,
    badges,
    note: h("small.grow.price", price(unlock)),
  });
}
