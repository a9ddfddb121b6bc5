// The load order, with an arc from each mod to those that it loads after.

import { address, arrowKeys, badge, h, svg, t } from "/static/studio.js";

const ROW = 52;
const GUTTER = 58;
const DOT = 44;

export function counts(diagnostics, inWords) {
  return ["error", "warning"].map((severity) => {
    const count = diagnostics.filter((found) => found.severity === severity).length;
    const words = t(`${severity}s`, { count });
    return count > 0 && h("span", { title: words }, badge(inWords ? words : count, severity));
  });
}

export function loadOrder({ mods, set_aside, off, diagnostics }, chosen) {
  const link = (id, ...children) => {
    const href = address.link({ mod: id, file: null, line: null, id: null, kind: null });
    const own = diagnostics.filter((found) => id && found.mod === id);
    return h(
      "a.mod",
      { href, "data-key": `mod/${id}`, "aria-current": id === chosen },
      children,
      counts(own),
    );
  };
  const loaded = (mod) => {
    const details = `${mod.id} ${mod.version} · ${t("entries", { count: mod.entries })}`;
    return h(
      "li",
      link(mod.id, h(".grow", h("b.clip", mod.name), h("small.clip", { title: details }, details))),
    );
  };
  const apart = (title, ids) =>
    ids.length > 0 &&
    h(
      ".aside",
      h("h3.eyebrow", title),
      ids.map((id) => link(id, h("b.grow.clip", id))),
    );
  const panel = h(
    "nav.panel.order",
    { "aria-label": t("load_order") },
    h("header", h("h2", t("load_order")), link("", t("all_mods"))),
    h(".loaded", arcs(mods, chosen), h("ol", mods.map(loaded))),
    apart(t("set_aside"), set_aside),
    apart(t("list.off"), off),
    h("footer.row", key("needs"), key("loads_after")),
  );
  return arrowKeys(panel, "a.mod");
}

const key = (name) =>
  h(
    "small.row",
    svg("svg.arcs", { width: 22, height: 4 }, svg("path", { d: "M0 2h22", class: name })),
    t(name),
  );

function arcs(mods, chosen) {
  const rows = new Map(mods.map((mod, index) => [mod.id, index * ROW + ROW / 2]));
  const paths = mods.flatMap((mod) =>
    mod.after.map((other) => {
      const [from, to] = [rows.get(mod.id), rows.get(other)];
      const bend = DOT - Math.min(46, 12 + ((from - to) / ROW) * 9);
      const hard = other === "base" || other in mod.depends;
      const classes = [hard ? "needs" : "loads_after", [mod.id, other].includes(chosen) && "lit"];
      return svg("path", { d: `M${DOT} ${from}C${bend} ${from} ${bend} ${to} ${DOT} ${to}`, class: classes });
    }),
  );
  const dots = mods.map((mod, index) => {
    const y = rows.get(mod.id);
    const marks = [svg("circle", { cx: DOT, cy: y, r: 10 }), svg("text", { x: DOT, y: y + 4 }, index + 1)];
    return svg("g", { class: mod.id === chosen && "lit" }, marks);
  });
  return svg("svg.arcs", { width: GUTTER, height: mods.length * ROW, "aria-hidden": true }, paths, dots);
}
