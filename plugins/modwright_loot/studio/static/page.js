import {
  actions,
  address,
  button,
  call,
  diagnosticList,
  dialog,
  empty,
  fill,
  h,
  isError,
  latest,
  listbox,
  named,
  notice,
  onFilesChanged,
  searchBox,
  segmented,
  setAside,
  show,
  t,
  tabs,
  twoLines,
} from "/static/studio.js";
import { badNumber, conditionsBar, killInAddress } from "./conditions.js";
import { forgetTooltips, hideTooltip } from "./items.js";
import { oddsView, whereView } from "./odds.js";
import { runView } from "./run.js";
import { simulatorView, stopSimulation } from "./simulator.js";
import { treeView } from "./tree.js";

const TABS = { odds: oddsView, simulator: simulatorView, where: whereView, run: runView, tree: treeView };
const MISSING_TABS = { d2: [], toml: ["run"], rules: ["run", "tree"] };
const SUBJECTS = { d2: "monster", toml: "treasure_class", rules: "source" };

export default async function start(root) {
  let overview = await call("overview");
  const answers = new Map();
  const [notices, tabBar, body, faults, games] = [
    h(".stack.tight.notices"),
    h("div"),
    h(".view"),
    h("span"),
    h("span"),
  ];
  const [conditions, finder] = [conditionsBar(draw), finderPanel(draw)];

  /** An answer that stands until a file changes. */
  function remembered(name, values = {}) {
    const key = JSON.stringify([name, values]);
    if (!answers.has(key))
      answers.set(
        key,
        call(name, values).catch((error) => (answers.delete(key), Promise.reject(error))),
      );
    return answers.get(key);
  }

  const fetchCatalogue = latest((game) => remembered("catalogue", { game }));
  const fetchChoices = latest(async (kill) => kill && call("choices", { kill }));
  const fetchFaults = latest(async (game) => (game === "d2" ? remembered("faults").catch(() => []) : []));

  async function view(game, tab) {
    const catalogue = await fetchCatalogue(game).catch(
      (error) => (finder.showing(game, []), Promise.reject(error)),
    );
    fill(notices, catalogue.is_sample && notice("info", t(`sample.${game}`)), setAside(overview.set_aside));
    const asked = killInAddress(game);
    const subject = SUBJECTS[game];
    finder.showing(...(tab === "where" ? ["item", catalogue.items] : [subject, catalogue.subjects]));
    const choices = await fetchChoices(tab === "where" ? null : asked);
    if (tab === "where" && !catalogue.items.length) return h(".panel", empty(t("no_items")));
    const chosen =
      tab === "where" ? itemQuestion(asked, catalogue) : { kill: { ...asked, ...choices.chosen } };
    const id = chosen.item?.id ?? chosen.kill[subject];
    // What was chosen for the user goes into the address, so that it stays as other things change.
    address.set({ [chosen.item ? "item" : subject]: id });
    finder.mark(id);
    conditions.update({ ...chosen, tab, catalogue, choices });
    if (badNumber(game)) return h(".panel", { role: "alert" }, empty(badNumber(game), null, { icon: "warning" }));
    if (choices?.needs_area)
      return h(".panel", empty(t("needs_area"), t("needs_area_hint"), { icon: "flag" }));
    return TABS[tab]({ ...chosen, catalogue });
  }

  async function draw() {
    const game = address.among("game", overview.games, overview.game);
    const views = Object.keys(TABS).filter((name) => !MISSING_TABS[game].includes(name));
    const tab = address.among("tab", views);
    stopSimulation();
    hideTooltip();
    const chooseGame = (next) =>
      address.go({ game: next, item: null, find: null, rows: null, players: null, party: null });
    // The list changes between monsters and items, and a quality chosen for one would hide the other.
    const chooseTab = (next) =>
      address.go({
        tab: next,
        rows: null,
        ...((next === "where") !== (tab === "where") && { find: null }),
        ...(next === "where" && { quality: null }),
      });
    fill(games, segmented(named("game", overview.games), game, chooseGame, t("game.label")));
    fill(tabBar, tabs(views, tab, chooseTab));
    await show(body, () => view(game, tab));
    fetchFaults(game).then((found) => fill(faults, found.length > 0 && faultsButton(found)));
  }

  actions(faults, games);
  fill(
    root,
    h(".workbench.loot", notices, tabBar, h(".browser.grow", finder, h(".workbench", conditions, body))),
  );
  address.onChange(draw);
  onFilesChanged(async () => {
    answers.clear();
    forgetTooltips();
    overview = await call("overview");
    draw();
  });
  await draw();
}

/** For the tab that starts from an item: it ranges over monsters, and a named item has its own quality. */
function itemQuestion(asked, { items }) {
  const id = address.get("item") || items[0].id;
  const item = items.find((each) => each.id === id) ?? { id, name: id };
  if (asked.game !== "d2") return { item, kill: asked };
  const quality = item.quality && item.quality !== "any" ? item.quality : (asked.quality ?? "any");
  return {
    item,
    kill: { ...asked, quality, difficulty: address.get("only_difficulty"), kind: address.get("only_kind") },
  };
}

function faultsButton(found) {
  const open = () => dialog(t("faults_title"), diagnosticList(found));
  const severity = found.some(isError) ? "error" : "warning";
  return button(t("faults", { count: found.length }), open, {
    icon: severity,
    kind: severity === "error" ? "danger" : "quiet",
  });
}

/** Those that match: by a whole name or id, then by whole words, then by the start of a word, then anywhere. */
function bestFirst(items, wanted) {
  const rank = ({ id, name, also = "" }) => {
    const names = [name, id, also].map((text) => String(text).toLowerCase());
    const words = ` ${names.join(" ")} `;
    const tests = [
      names.includes(wanted),
      words.startsWith(` ${wanted} `),
      words.includes(` ${wanted} `),
      words.includes(` ${wanted}`),
      words.includes(wanted),
    ];
    return tests.indexOf(true);
  };
  return items
    .map((item) => ({ item, rank: rank(item) }))
    .filter((each) => each.rank >= 0)
    .sort((a, b) => a.rank - b.rank)
    .map((each) => each.item);
}

/** The list of monsters, classes or items. `showing` takes the name in the address that a choice sets. */
function finderPanel(redraw) {
  let [name, all, marked] = ["", [], null];
  const row = ({ id, name, quality }) =>
    twoLines(h("span.item", { "data-quality": quality }, name), id !== name && id);
  // A quality belongs to the item that it was chosen for: a rune is never unique.
  const choosing = (id) => ({ [name]: id, ...(name === "item" && { quality: null }) });
  const onSelect = ({ id }, event) => {
    marked = id;
    if (event.type === "click") return address.go(choosing(id));
    address.set(choosing(id));
    redraw();
  };
  const list = listbox({ label: t("views"), key: ({ id }) => id, row, onSelect });
  const narrow = () => {
    const wanted = address.get("find").trim().toLowerCase();
    const found = wanted ? bestFirst(all, wanted) : all;
    list.update(found, marked);
    return found;
  };
  const search = searchBox(address.get("find"), (find) => (address.set({ find }), narrow()));
  const input = search.querySelector("input");
  input.addEventListener("keydown", (event) => {
    const first = event.key === "Enter" && !event.isComposing && narrow()[0];
    if (first) address.go(choosing(first.id));
  });
  const element = h(".panel.column.finder", h(".stack", search), list);
  element.showing = (nextName, items) => {
    [name, all] = [nextName, items];
    input.placeholder = input.ariaLabel = list.ariaLabel = t(`find.${name}`, {}, t("search"));
    if (input.value !== address.get("find")) input.value = address.get("find");
    narrow();
  };
  element.mark = (id) => ((marked = id), narrow());
  return element;
}
