// The most of each effect that any legal loadout can give, as `modwright bounds` has it.

import { badge, call, empty, h, t, table } from "/static/studio.js";

/** With a mod, the bounds that its entries have a part in. */
export async function boundsView(mod) {
  const all = await call("bounds");
  const rows = all.filter(({ parts }) => !mod || parts.some(({ id }) => id.startsWith(`${mod}:`)));
  if (!rows.length)
    return h(".panel", empty(t("bounds.none"), t(mod ? "bounds.none_here" : "bounds.none_hint")));
  const part = ({ kind, id, name, gives }, index) => [
    index > 0 && " + ",
    h("a", { href: `/content?kind=${kind}&item=${encodeURIComponent(id)}`, title: id }, name),
    `\u00a0${gives ?? "∞"}`,
  ];
  const figure = ({ at_most: most, budget, over }) => {
    const text = most ?? t("bounds.unbounded");
    return over ? badge(text, "warning") : h(budget === null ? "span" : "b", text);
  };
  const columns = [
    { label: t("bounds.effect"), cell: ({ effect }) => h("code", effect) },
    { label: t("bounds.per"), cell: ({ per }) => h("code", per) },
    { label: t("bounds.at_most"), cell: figure, numeric: true },
    { label: t("bounds.budget"), cell: ({ budget }) => budget, numeric: true },
    { label: t("bounds.loadout"), cell: ({ parts }) => parts.map(part) },
  ];
  return h(".stack.tight", h("small", t("bounds.hint")), h(".panel.scroll.bounds", table(columns, rows)));
}
