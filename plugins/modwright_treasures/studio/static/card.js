// An item's card.

import { badge, h, icon, t } from "/static/studio.js";

export const DIRECTION_ICONS = { information: "eye", action_resource: "bolt", operating_ability: "tool" };

const shown = (value) =>
  value?.constructor === Object
    ? Object.entries(value)
        .map((pair) => pair.join(" "))
        .join(", ")
    : String(value);

function ruleLine({ on, every, when = [], do: effects }) {
  const conditions = when.map(({ fact, op, value }) => `${fact} ${op} ${shown(value)}`);
  const done = effects.map(({ effect, ...values }) => [effect, ...Object.values(values)].join("\u00a0"));
  return h(
    "li",
    h("span.muted", [every > 1 ? `${on} ×${every}` : on, ...conditions].join(", "), " → "),
    done.join(", "),
  );
}

function price({ keystones, requires }) {
  if (!requires) return [icon("key"), t("card.keystones", { count: keystones })];
  const needs = Object.entries(requires).map(
    ([counter, count]) => `${t(`counter.${counter}`, {}, counter)} ${count}`,
  );
  return [icon("lock"), needs.join(" · ")];
}

export function card(item, { href, drafted } = {}) {
  const { tier, unlock, charges, target, params = {}, rules = [] } = item.value;
  const ways = item.directions.map((name) =>
    h("span.way", { class: name, title: t(`direction.${name}`) }, icon(DIRECTION_ICONS[name])),
  );
  const tags = [
    drafted && badge(t("draft"), "accent"),
    charges && badge(t("card.charges", { count: charges.count, per: t(`per.${charges.per}`) })),
    target && badge(`${target.width ?? 1}×${target.height ?? 1}`),
    item.changed_by.length > 0 && badge(t("changed_by", { mods: item.changed_by.join(", ") }), "info"),
  ].filter(Boolean);
  return h(
    href ? "a.card.panel" : "article.card.panel",
    { href, class: tier },
    h(".row", ways, h(".grow", h("h3", item.name), h("small.clip", item.id))),
    item.desc && h("p", item.desc),
    h(
      "ul.mono",
      rules.map(ruleLine),
      Object.entries(params).map(([name, value]) => h("li", `${name} ${shown(value)}`)),
    ),
    h("footer.row.wrap", h("small.grow.price", price(unlock)), tags),
  );
}
