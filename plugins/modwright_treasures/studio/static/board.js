// The Delve board, as the player sees it.

import { arrowKeys, h, icon, svg, t } from "/static/studio.js";

export const picture = (name) =>
  svg("svg.icon", { viewBox: "0 0 24 24" }, svg("use", { href: `/pages/treasures/icon.svg#${name}` }));

function face({ marks, number, find }) {
  const has = (mark) => marks.includes(mark);
  const main = has("hazard")
    ? has("flagged")
      ? icon("flag")
      : picture("hazard")
    : has("safe")
      ? icon("check")
      : number || null;
  return [main, find && h("span.find", picture(find[0]), find[1])];
}

function spoken({ name, marks, number, find }) {
  const said = marks.map((mark) => t(`tile.${mark}`, {}, "")).filter(Boolean);
  return [name, number, ...said, find && `${t(`reward.${find[0]}`)} ${find[1] ?? ""}`]
    .filter((part) => part != null)
    .join(", ");
}

let lastVisited = null;

/** `windows` gives, for each tile, those that the item being aimed would cover. */
export function boardView({ tiles, width }, tool, windows, onTile) {
  const entry =
    tiles.find(({ name }) => name === lastVisited) ?? tiles.find(({ marks }) => marks.includes("hero"));
  const aim = (name) =>
    buttons.forEach((each) => each.classList.toggle("aimed", Boolean(windows?.[name]?.includes(each.name))));
  const buttons = tiles.map((tile) =>
    h(
      "button.tile",
      {
        class: [...tile.marks, tile.marks.includes({ dig: "diggable", flag: "flaggable" }[tool]) && "reach"],
        name: tile.name,
        title: spoken(tile),
        tabindex: tile === entry ? 0 : -1,
        "aria-label": spoken(tile),
        "data-number": tile.number,
        onclick: () => onTile(tile, false),
        oncontextmenu: (event) => (event.preventDefault(), onTile(tile, true)),
        onkeydown: (event) =>
          event.key.toLowerCase() === "f" && !event.ctrlKey && !event.metaKey && onTile(tile, true),
        onpointerenter: () => aim(tile.name),
        onfocus: () => ((lastVisited = tile.name), aim(tile.name)),
      },
      face(tile),
    ),
  );
  const properties = {
    role: "group",
    "aria-label": t("trial.board"),
    style: { "--width": width },
    onpointerleave: () => aim(null),
  };
  const label = (tile, part) => h("span.axis", { "aria-hidden": true }, tile.name.match(part)[0]);
  const letters = [h("span"), tiles.slice(0, width).map((tile) => label(tile, /\D/))];
  const rows = buttons.map((each, index) => [index % width === 0 && label(tiles[index], /\d+/), each]);
  return arrowKeys(h(".board", properties, letters, rows), ".tile", { columns: width });
}

export function legend() {
  const samples = {
    hero: { marks: ["open", "hero"] },
    hazard: { marks: ["hazard"] },
    safe: { marks: ["safe"] },
    find: { marks: [], find: ["gold"] },
  };
  const keys = Object.entries(samples).map(([name, tile]) =>
    h("small.row", h("span.tile", { class: tile.marks }, face(tile)), t(`tile.${name}`)),
  );
  return h(".legend", keys);
}
