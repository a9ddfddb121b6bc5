import {
  cardList,
  draftNotices,
  entryCard,
  entryPage,
  listActions,
  matching,
  nothingListed,
} from "/static/editor.js";
import { fieldGrid, requiredOf } from "/static/editor/values.js";
import { address, arrowKeys, badge, call, empty, fill, h, t } from "/static/studio.js";
import { trial } from "./trial.js";

const MOST_BADGES = 6;

export default async function start(root) {
  const kinds = await call("kinds");
  if (!kinds.length) return fill(root, h(".panel", empty(t("no_kinds"), t("no_kinds_hint"))));
  const kind = address.among(
    "kind",
    kinds.map(({ name }) => name),
  );
  address.set({ kind });
  await entryPage(root, {
    scope: { kind },
    list,
    card,
    trial,
    blank: ({ catalogue }) => requiredOf(catalogue.fields, catalogue.terms),
    fields: (bound, { catalogue }) => fieldGrid(bound, catalogue.terms, [], catalogue.fields),
  });
}

function list(page) {
  const [top, cards] = [h(".stack"), arrowKeys(h("div"), "a.card")];

  function draw() {
    const { items } = page.catalogue;
    const chosen = matching(items);
    fill(top, kindTabs(page.catalogue), draftNotices(items));
    fill(cards, chosen.length ? cardList(page, chosen) : nothingListed(items));
  }
  const follow = () => (listActions(page.catalogue.items, draw), draw());
  return { element: h(".stack", top, cards), follow, draftChanged: draw };
}

function kindTabs({ kinds, kind }) {
  // Each kind has its own drafts and form, so another one is a new load of the page.
  const onclick = (event) => event.stopPropagation();
  const tab = ({ name, label, count }) =>
    h("a", { href: `?kind=${name}`, "aria-current": name === kind, onclick }, label, badge(count));
  return h("nav.kinds", { "aria-label": t("kinds") }, kinds.map(tab));
}

function card(item, { page, ...options }) {
  const shown = ([name, type]) => {
    const value = item.value[name];
    const word = (each) => type.words?.find(([one]) => one === each)?.[1] ?? each;
    const plain = (value ?? "") !== "" && ["number", "bool", "words", "ref"].includes(type.kind);
    return plain && badge(`${type.label ?? name}: ${[value].flat().map(word).join(", ")}`);
  };
  const badges = Object.entries(page.catalogue.fields).map(shown).filter(Boolean);
  return entryCard(item, { ...options, badges: badges.slice(0, MOST_BADGES) });
}
