// An entry's card.

import { badge, h, picture, t } from "../studio.js";

/** `emblem` stands before the name, `note` and `badges` in the foot; `tone` is a class for the whole card. */
export function entryCard(item, { href, drafted, tone, emblem, note, badges = [] } = {}) {
  const patched = item.changed_by.length > 0;
  return h(
    href ? "a.card.panel" : "article.card.panel",
    { href, class: tone },
    h(
      ".row",
      item.picture ? picture(item.picture) : emblem,
      h(".grow", h("h3", item.name), h("small.clip", item.id)),
    ),
    item.desc && h("p", item.desc),
    // A description written by hand may leave things out, so what the rules say stands below it.
    item.made && item.made !== item.desc && h("p.made", { title: t("edit.made") }, item.made),
    h(
      "footer.row.wrap",
      note,
      drafted && badge(t("edit.draft"), "accent"),
      badges,
      item.value.tags?.map((tag) => badge(`#${tag}`)),
      patched && badge(t("edit.changed_by", { mods: item.changed_by.join(", ") }), "info"),
    ),
  );
}
