// The Class tree tab. A branch is built when it is opened.

import { badge, call, h, percent, t } from "/static/studio.js";
import { itemLink } from "./items.js";
import { killHeading, noteLines } from "./results.js";

export async function treeView({ kill }) {
  const { about, root } = await call("tree", { kill });
  // The server lists a class's entries only where it first appears.
  const entriesOf = new Map();
  const gather = (node) =>
    node.entries && (entriesOf.set(node.treasure_class, node.entries), node.entries.forEach(gather));
  gather(root);

  function share({ turns, share: part, weight }) {
    const bar = h("span.bar", { style: { "--share": part ?? 1 }, class: turns !== undefined && "turns" });
    return [
      h(
        "span.share.numeric",
        { title: t("tree.weight", { weight }) },
        turns === undefined ? percent(part) : `× ${turns}`,
      ),
      bar,
    ];
  }

  function branch(node, isRoot) {
    const lead = !isRoot && share(node);
    if (!node.treasure_class)
      return h(
        "li.leaf",
        lead,
        itemLink(node, { game: kill.game }, about.monster_level),
        node.mul && badge(`mul ${node.mul}`),
      );
    const entries = entriesOf.get(node.treasure_class) ?? [];
    const notes = [
      node.picks !== 1 &&
        badge(t(node.picks > 0 ? "tree.picks" : "tree.in_order", { count: Math.abs(node.picks) }), "info"),
      Object.entries(node.factors).map(([name, value]) => badge(`${t(`factor.${name}`)} ${value}`)),
      !entries.length && badge(t("tree.empty"), "warning"),
    ];
    const nothing =
      node.no_drop > 0 &&
      h("li.leaf.muted", share({ share: node.no_drop_share, weight: node.no_drop }), t("tree.no_drop"));
    const unfold = () =>
      details.children.length === 1 &&
      details.append(
        h(
          "ul",
          nothing,
          entries.map((entry) => branch(entry)),
        ),
      );
    const details = h(
      "details",
      { ontoggle: unfold, open: Boolean(isRoot) },
      h("summary", lead, h("b", node.treasure_class), notes),
    );
    return h("li", details);
  }

  const body = h("ul.tree.body.scroll.grow", branch(root, true));
  return h(
    "section.panel.column.results",
    h("header", killHeading(about)),
    body,
    h("footer", h("small", noteLines(about.notes), t("tree.note"))),
  );
}
