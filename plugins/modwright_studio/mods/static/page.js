import {
  actions,
  address,
  badge,
  call,
  diagnosticList,
  empty,
  facts,
  fill,
  h,
  icon,
  isError,
  latest,
  notice,
  onFilesChanged,
  rich,
  show,
  t,
  tabs,
} from "/static/studio.js";
import { boundsView } from "./bounds.js";
import { filesView, historyView } from "./browse.js";
import { conflictsView, isConflict } from "./conflicts.js";
import { sourceLinks } from "./links.js";
import { listView } from "./list.js";
import { counts, loadOrder } from "./order.js";

export default async function start(root) {
  const [order, about, tabBar, body] = [h(".sticky"), h(".stack.tight"), h("div"), h(".view")];
  const fetchOverview = latest(() => call("overview"));
  let overview = await fetchOverview();
  let browser = null;

  function draw(fresh) {
    const known = [...overview.mods.map(({ id }) => id), ...overview.set_aside, ...overview.off];
    const mod = address.among("mod", known, "");
    const mine = (found) => !mod || found.mod === mod || found.notes.some((note) => note.mod === mod);
    const problems = overview.diagnostics.filter(mine);
    const views = {
      problems: () => problemsView(overview, problems, overview.allowed.filter(mine)),
      conflicts: () => conflictsView(overview, problems, mod),
      bounds: () => boundsView(mod),
      history: () => historyView(mod),
      list: () => listView(mod),
      files: () => filesView(overview, mod),
    };
    const tab = address.among("tab", Object.keys(views));
    const size = ({ length }) => length > 0 && badge(length);
    const badges = { problems: size(problems), conflicts: size(problems.filter(isConflict)) };

    const passes = !overview.diagnostics.some(isError);
    actions(passes && badge([icon("check"), t("passes")], "ok"), counts(overview.diagnostics, true));
    fill(order, loadOrder(overview, mod));
    fill(about, aboutMod(overview, mod));
    about.hidden = !about.firstChild;
    fill(
      tabBar,
      tabs(Object.keys(views), tab, (name) => address.go({ tab: name }), badges),
    );

    // A list that is being browsed stays, so that it keeps its focus and its place.
    if (!fresh && browser?.key === `${tab}/${mod}`) return browser.follow();
    browser = null;
    return show(body, async () => {
      const view = await views[tab]();
      if (view.follow && tab === (address.get("tab") || "problems"))
        browser = { key: `${tab}/${mod}`, follow: view.follow };
      return view;
    });
  }

  fill(root, h(".split.mods", order, h(".stack", about, tabBar, body)));
  address.onChange(() => draw(false));
  onFilesChanged(async () => {
    overview = await fetchOverview();
    draw(true);
  });
  await draw(true);
}

function problemsView(overview, problems, allowed) {
  const options = { link: sourceLinks(overview) };
  const allFine = overview.mods.some(({ id }) => id !== "base") ? "no_problems_hint" : "only_base_hint";
  const hint = t(overview.diagnostics.length ? "problems_elsewhere_hint" : allFine);
  const excused = allowed.map((found) => ({ ...found, help: found.allowed }));
  return h(
    ".stack",
    problems.length
      ? diagnosticList(problems, options)
      : h(".panel", empty(t("no_problems"), hint, { icon: "check", tone: "ok" })),
    allowed.length > 0 && [h("h2.eyebrow", t("allowed")), diagnosticList(excused, options)],
  );
}

function aboutMod(overview, id) {
  if (overview.set_aside.includes(id)) return notice("error", t("set_aside_hint", { mod: id }));
  if (overview.off.includes(id)) return notice("info", t("list.off_hint", { mod: id }));
  const mod = overview.mods.find((each) => each.id === id);
  if (!mod) return null;
  const ranges = (table) =>
    Object.entries(table)
      .map(([name, range]) => `\`${name} ${range}\``)
      .join(" ");
  const about = [
    ["path", mod.path],
    ["authors", mod.authors.join(", ")],
    ...["depends", "optional", "conflicts"].map((key) => [key, rich(ranges(mod[key]))]),
  ].filter(([, value]) => String(value));
  return h(
    ".panel.padded.stack.tight",
    h(".row", h("h2", mod.name), badge(mod.version)),
    mod.description && h("p", mod.description),
    facts(about.map(([key, value]) => [t(`manifest.${key}`), value])),
  );
}
