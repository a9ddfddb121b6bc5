// The address holds the purchases, so a build can be shared and Back undoes a step.

import {
  actions,
  address,
  button,
  call,
  empty,
  failure,
  fill,
  h,
  latest,
  onFilesChanged,
  setAside,
  t,
  toast,
} from "/static/studio.js";
import { nodePanel, startPanel } from "./panels.js";
import { treeView } from "./tree.js";

const listed = (name) => address.get(name).split(",").filter(Boolean);
const spelled = (ids) => ids.map((id) => id.replace(/^base:/, "")).join(",");

export default async function start(root) {
  const ask = latest((everything) =>
    call("tree", {
      bought: listed("buy"),
      on_b: listed("b"),
      keystones: address.get("keystones") || null,
      everything,
    }),
  );
  const [warning, canvas, side] = [h("div"), h("section.panel"), h("aside.stack")];
  const scroller = h(".scroll");
  const layout = h(".talents", warning, h(".split.end", canvas, side));
  let tree;

  const moves = {
    select: (node) => (address.set({ node: node.id }), draw()),
    buy: (node) => address.go({ node: node.id, buy: spelled([...listed("buy"), node.id]) }),
    refund: (node) =>
      address.go({ buy: spelled(tree.bought.toSpliced(tree.bought.lastIndexOf(node.id), 1)) }),
    turn(node, to) {
      const others = listed("b").filter((id) => id !== spelled([node.id]));
      address.go({ node: node.id, b: spelled(to === "b" ? [...others, node.id] : others) });
    },
  };

  async function refresh(everything = false) {
    try {
      tree = await ask(everything);
    } catch (error) {
      return fill(
        root,
        failure(error, () => refresh()),
      );
    }
    if (everything) return address.go({ buy: spelled(tree.bought) });
    if (tree.dropped) toast(t("dropped", { count: tree.dropped }), "info");
    // Purchases in a mod that is only set aside come back with it.
    if (!tree.set_aside.length) address.set({ buy: spelled(tree.bought) });
    if (document.activeElement !== purse) purse.value = address.get("keystones");
    draw();
  }

  function draw() {
    fill(warning, setAside(tree.set_aside));
    if (!tree.nodes.length) return fill(root, h(".panel", empty(t("none"), t("none_hint"))));
    const chosen =
      tree.nodes.find(({ id }) => id === address.get("node")) ??
      tree.nodes.find(({ vein, depth }) => vein === tree.veins[0] && !depth) ??
      tree.nodes[0];
    const focused = document.activeElement;
    fill(scroller, treeView(tree, chosen, moves));
    fill(spent, t("spent", tree));
    fill(side, nodePanel(tree, chosen, moves), startPanel(tree.start));
    if (!layout.isConnected) fill(root, layout);
    // A button that has done its work is gone; the keyboard carries on from its node.
    if (!focused.isConnected && document.activeElement === document.body)
      scroller.querySelector(".chosen .name").focus({ preventScroll: true });
  }

  const spent = h("span.muted", { role: "status" });
  const onchange = ({ target }) => address.go({ keystones: target.value });
  const purse = h("input.purse", { type: "number", min: 0, placeholder: t("unlimited"), onchange });
  fill(canvas, h("header", h("h2", t("tree")), spent), scroller);
  actions(
    h("label.row", h("span.label", t("keystones")), purse),
    button(t("everything"), () => refresh(true)),
    button(t("reset"), () => address.go({ buy: null, b: null })),
  );
  address.onChange(refresh);
  onFilesChanged(refresh);
  await refresh();
}
