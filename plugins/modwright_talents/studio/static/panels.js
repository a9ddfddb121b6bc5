// The chosen node, and the values that an adventure would start with.

import { badge, button, facts, h, icon, notice, picture, rich, t } from "/static/studio.js";

function effect({ key, value, shape, summary }) {
  const shown = { amount: `+${value}`, percent: `${value}%` }[shape] ?? JSON.stringify(value);
  return h(".row.effect", { title: key }, h("b.numeric", shown), h("span.grow", rich(summary || key)));
}

export function nodePanel(tree, node, moves) {
  const needs = Object.entries(node.needs).map(([id, level]) => {
    const other = tree.nodes.find((each) => each.id === id);
    const met = other.level >= level;
    return h(
      ".row.need",
      { class: met && "ok" },
      icon(met ? "check" : "lock"),
      level > 1 ? t("needs_level", { name: other.name, level }) : other.name,
    );
  });
  const costs = node.cost.map((cost, index) => badge(cost, index < node.level && "accent"));
  const sides = Object.entries(node.sides ?? {}).map(([side, { name, desc, effects }]) =>
    h(
      ".side",
      { class: side === node.side && "on" },
      h("b", name),
      desc && h("p", desc),
      effects.map(effect),
    ),
  );
  const waits = node.why_not && node.level < node.cap;
  return h(
    "section.panel.about",
    h(
      "header",
      node.icon && picture(node.icon),
      h("h2", node.name),
      badge(`${t(`kind.${node.kind}`)} · ${t("level", node)}`),
    ),
    h(
      ".body.stack.tight",
      node.desc && h("p", node.desc),
      node.effects.map(effect),
      sides,
      facts(
        [
          costs.length > 0 && [t("cost"), h(".row.wrap", costs)],
          needs.length > 0 && [t("needs"), needs],
        ].filter(Boolean),
      ),
      waits && notice("warning", node.why_not),
      h(
        ".row.wrap",
        !node.why_not &&
          button(t(node.price ? "buy_for" : "buy_free", node), () => moves.buy(node), {
            kind: "primary",
            name: "buy",
          }),
        tree.bought.includes(node.id) && button(t("refund"), () => moves.refund(node), { name: "refund" }),
        h(
          "a.where",
          { href: `/mods?tab=history&kind=talent&id=${encodeURIComponent(node.id)}` },
          t("history"),
        ),
      ),
    ),
  );
}

export function startPanel({ stats, recorded, slots, workshops, rules }) {
  const stat = ({ key, value, gain }) =>
    h(
      ".stat",
      { "data-stat": key },
      h("b", value, gain > 0 && h("small", ` +${gain}`)),
      h("span", t(`stat.${key}`, {}, key)),
    );
  const badges = (names, prefix) =>
    names.length
      ? h(
          ".row.wrap",
          names.map((name) => badge(t(`${prefix}.${name}`, {}, name), "info")),
        )
      : t("nothing");
  return h(
    "section.panel.start",
    h("header", h("h2", t("start"))),
    h(
      ".body.stack.tight",
      h(".stats", stats.map(stat)),
      facts([
        [t("slots"), badges(slots, "tier")],
        [t("workshops"), badges(workshops, "workshop")],
        ...Object.entries(recorded).map(([key, value]) => [
          t("recorded"),
          `${t(`stat.${key}`, {}, key)} +${value}`,
        ]),
      ]),
      rules.map(effect),
    ),
  );
}
