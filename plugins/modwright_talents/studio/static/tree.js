// The tree: a lane for each vein, a column for each step of prerequisites.

import { arrowKeys, h, icon, segmented, svg, t } from "/static/studio.js";

const ROW = 72;
const NODE_HEIGHT = 62;
const LANE_HEAD = 26;
const LANE_FOOT = 3;
const NARROWEST_COLUMN = 170;
const GAP = 0.05;
const MOST_PIPS = 6;

/** Gives each node its `top`. One sits level with its prerequisite in the lane if it can. */
function layOut({ veins, nodes }) {
  const [lanes, tops] = [[], new Map()];
  let top = 0;
  for (const vein of veins) {
    const own = nodes.filter((node) => node.vein === vein);
    const [rows, taken] = [new Map(), new Set()];
    const heirs = (node) => own.filter(({ needs }) => node.id in needs).length;
    for (const node of own.toSorted((a, b) => a.depth - b.depth || heirs(b) - heirs(a))) {
      let row = Math.max(0, ...Object.keys(node.needs).map((id) => rows.get(id) ?? 0));
      while (taken.has(`${node.depth} ${row}`)) row++;
      taken.add(`${node.depth} ${row}`);
      rows.set(node.id, row);
      tops.set(node.id, top + LANE_HEAD + row * ROW);
    }
    if (!own.length) continue;
    const height = LANE_HEAD + (Math.max(...rows.values()) + 1) * ROW + LANE_FOOT;
    lanes.push({ vein, top, height });
    top += height;
  }
  return { lanes, tops, height: top };
}

export function treeView(tree, chosen, moves) {
  const { lanes, tops, height } = layOut(tree);
  const columns = Math.max(...tree.nodes.map(({ depth }) => depth)) + 1;
  const byId = new Map(tree.nodes.map((node) => [node.id, node]));

  function edge(from, to) {
    const [x1, x2] = [from.depth + 1 - GAP, to.depth + GAP];
    const [y1, y2] = [from, to].map(({ id }) => tops.get(id) + NODE_HEIGHT / 2);
    const classes = [
      from.level >= to.needs[from.id] && "met",
      from.vein !== to.vein && "across",
      [from, to].includes(chosen) && "near",
    ];
    const bend = x1 + GAP;
    // A long edge runs in the gutter above the row, so that it never seems to enter a node on its way.
    const gutter = y2 - ROW / 2;
    const route = to.depth - from.depth > 1 ? `V${gutter}H${x2 - GAP}V${y2}` : `V${y2}`;
    return svg("path", { d: `M${x1} ${y1}H${bend}${route}H${x2}`, class: classes });
  }

  const edges = tree.nodes.flatMap((node) => Object.keys(node.needs).map((id) => edge(byId.get(id), node)));
  const inOrder = tree.nodes.toSorted((a, b) => tops.get(a.id) - tops.get(b.id) || a.depth - b.depth);
  const place = (node) => ({
    top: `${tops.get(node.id)}px`,
    height: `${NODE_HEIGHT}px`,
    left: `${(100 * (node.depth + GAP)) / columns}%`,
    width: `${(100 * (1 - 2 * GAP)) / columns}%`,
  });
  const view = h(
    ".tree",
    { style: { height: `${height}px`, "min-width": `${columns * NARROWEST_COLUMN}px` } },
    lanes.map((lane) =>
      h(
        ".lane",
        { class: lane.vein, style: { height: `${lane.height}px` } },
        h("h3.eyebrow", t(`vein.${lane.vein}`)),
      ),
    ),
    svg(
      "svg.edges",
      { viewBox: `0 0 ${columns} ${height}`, preserveAspectRatio: "none", "aria-hidden": true },
      edges,
    ),
    inOrder.map((node) => nodeView(node, node === chosen, place(node), moves)),
  );
  return arrowKeys(view, ".name", { activate: true });
}

function nodeView(node, isChosen, style, moves) {
  const state = node.level ? "lit" : node.why_not ? "locked" : "ready";
  const pips = Array.from({ length: node.cap }, (_, index) => h("i", { class: index < node.level && "on" }));
  const level = h(
    "span.pips",
    { role: "img", "aria-label": t("level", node) },
    node.cap > MOST_PIPS ? `${node.level}/${node.cap}` : pips,
  );
  const name = h(
    "button.name.clip",
    { "data-key": node.id, title: node.name, "aria-pressed": isChosen, onclick: () => moves.select(node) },
    node.name,
  );
  return h(
    ".node",
    {
      class: [node.vein, state, isChosen && "chosen"],
      style,
      "data-id": node.id,
      onclick: ({ target }) => target.closest("button") || moves.select(node),
    },
    h(".row.spread", name, level),
    footing(node, moves),
  );
}

function footing(node, moves) {
  if (node.side) {
    const sides = Object.entries(node.sides).map(([side, { name }]) => [
      side,
      h("span.clip", { title: name }, name),
    ]);
    return segmented(sides, node.side, (side) => moves.turn(node, side), t("side", node));
  }
  if (node.price === null) {
    const word = node.kind !== "easter" ? "lit" : node.level ? "awake" : "asleep";
    return h("small.row", icon(node.level ? "check" : "lock"), t(word));
  }
  const price = node.price || t("free");
  if (node.why_not) return h("small.row", { title: node.why_not }, icon("lock"), h("span.clip", price));
  return h(
    "button.buy",
    { name: `buy/${node.id}`, "aria-label": t("buy", node), onclick: () => moves.buy(node) },
    icon("key"),
    price,
  );
}
