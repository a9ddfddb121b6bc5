// Items as the game shows them: a name in its quality's colour, and a tooltip.

import { address, call, fill, h, t } from "/static/studio.js";

const HOVER_MS = 150;
const GAP = 10;
const known = new Map();
const floating = h(".floating", { id: "item-tooltip", role: "tooltip", hidden: true });
let timer;
let pointedAt = null;

export const forgetTooltips = () => known.clear();

export function card({ lines }) {
  return h(
    ".item-card",
    lines.map(({ text, role, colour }) =>
      h("div", { "data-role": role, style: { color: colour ?? "" } }, text),
    ),
  );
}

export function hideTooltip() {
  clearTimeout(timer);
  pointedAt?.removeAttribute("aria-describedby");
  [pointedAt, floating.hidden] = [null, true];
}

function tooltipOf(asked) {
  const key = JSON.stringify(asked);
  if (!known.has(key))
    known.set(
      key,
      call("tooltip", asked).catch((error) => (known.delete(key), { lines: [{ text: error.message }] })),
    );
  return known.get(key);
}

function showTooltip(anchor, asked) {
  hideTooltip();
  pointedAt = anchor;
  timer = setTimeout(async () => {
    const found = await tooltipOf(asked);
    if (pointedAt !== anchor || !anchor.isConnected) return;
    document.body.append(fill(floating, card(found), h("small", t("one_roll"))));
    floating.hidden = false;
    anchor.setAttribute("aria-describedby", floating.id);
    const [{ right, top }, { offsetWidth: width, offsetHeight: height }] = [
      anchor.getBoundingClientRect(),
      floating,
    ];
    floating.style.left = `${Math.max(GAP, Math.min(right + GAP, innerWidth - width - GAP))}px`;
    floating.style.top = `${Math.max(GAP, Math.min(top, innerHeight - height - GAP))}px`;
  }, HOVER_MS);
}

addEventListener("keydown", ({ key }) => key === "Escape" && hideTooltip());

/** A link to where an item drops. A Diablo II item shows its tooltip under the pointer or the focus. */
export function itemLink({ item, name }, { game, quality = "any" }, level) {
  const reveal = () => showTooltip(link, { item, quality, level });
  const hovering = game === "d2" && {
    onmouseenter: reveal,
    onfocus: reveal,
    onmouseleave: hideTooltip,
    onblur: hideTooltip,
  };
  const href = address.link({ tab: "where", item, rows: null, find: null });
  const link = h("a.item", { href, "data-quality": quality, ...hovering }, name || item);
  return link;
}
