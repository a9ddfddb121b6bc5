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

const isPurse = (text) => /^\d{0,12}$/.test(text);

export default async function start(root) {
  const ask = latest((everything) =>
    call("tree", {
      bought: listed("buy"),
      on_b: listed("b"),
      keystones: (isPurse(address.get("keystones")) && address.get("keystones")) || null,
      everything,
    }),
  );
  const [warning, canvas, side] = [h("div"), h("section.panel"), h("aside.stack.sticky")];
  const scroller = h(".scroll");
  const layout = h(".talents", warning, h(".split.end", canvas, side));
  let tree;
  // Purchases that a skipped mod holds up come back with it.
  const kept = () => (tree.set_aside.length ? [...tree.bought, ...tree.waiting] : tree.bought);

  const moves = {
    select: (node) => (address.set({ node: node.id }), draw()),
    buy: (node) => address.go({ node: node.id, buy: spelled([...listed("buy"), node.id]) }),
    refund: (node) => address.go({ buy: spelled(kept().toSpliced(tree.bought.lastIndexOf(node.id), 1)) }),
    turn(node, to) {
      const others = tree.on_b.filter((id) => id !== node.id);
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
    if (everything) return address.go({ buy: spelled(kept()) });
    if (tree.waiting.length && !tree.set_aside.length)
      toast(t("dropped", { count: tree.waiting.length }), "info");
    address.set({ buy: spelled(kept()) });
    if (document.activeElement !== purse && !purse.ariaInvalid) purse.value = address.get("keystones");
    await released;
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
    fill(spent, t("spent", tree), tree.left !== null && ` · ${t("left", tree)}`);
    fill(side, nodePanel(tree, chosen, moves), startPanel(tree.start));
    if (!layout.isConnected) fill(root, layout);
    // A button that has done its work is gone; the keyboard carries on from its node.
    if (!focused.isConnected && document.activeElement === document.body)
      scroller.querySelector(".chosen .name").focus({ preventScroll: true });
  }

  const spent = h("span.muted", { role: "status" });
  function onchange({ target }) {
    const text = target.value.normalize("NFKC").trim();
    target.ariaInvalid = isPurse(text) ? null : "true";
    if (isPurse(text)) address.go({ keystones: text });
    else toast(t("bad_purse"), "error");
  }
  const purse = h("input.purse", { inputmode: "numeric", placeholder: t("unlimited"), onchange });
  // Leaving the purse redraws the tree, which must not take a button from under the pointer.
  let released = null;
  layout.addEventListener("pointerdown", () => {
    released = new Promise((done) => {
      for (const end of ["pointerup", "pointercancel"])
        addEventListener(end, () => setTimeout(done), { once: true });
    });
  });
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
