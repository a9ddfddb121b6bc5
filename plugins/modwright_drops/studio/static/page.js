import {
  actions,
  address,
  badge,
  button,
  diagnosticList,
  empty,
  failure,
  fill,
  h,
  notice,
  number,
  onFilesChanged,
  shortcut,
  t,
  tabs,
} from "/static/studio.js";
import { balanceView } from "./balance.js";
import { ask, edit, flush, onDraftChanged, state, sync } from "./draft.js";
import { listsView } from "./lists.js";
import { recordsView } from "./records.js";
import { asideView, discard, review } from "./saving.js";
import { hasUnsentText, textView } from "./text.js";
import { placeLink } from "./words.js";

// A view is an `element` with `refresh()`, and perhaps `add()`.
const TABS = {
  records: recordsView,
  lists: listsView,
  balance: balanceView,
  text: textView,
  problems: problemsView,
};
const FORMS = ["records", "lists", "balance"];

export default async function start(root) {
  const [tabBar, body] = [h("div"), h(".view")];
  let current = null;
  const travel = (forward) => edit(state, "travel", { forward });

  async function draw() {
    const tab = address.among("tab", Object.keys(TABS));
    const make = state.aside ? asideView : !state.counts && FORMS.includes(tab) ? problemsView : TABS[tab];
    controls.update();
    tabBar.hidden = state.aside;
    const size = (count, tone) => count > 0 && badge(number(count), tone);
    const badges = {
      records: size(state.counts?.records),
      lists: size(state.counts?.lists),
      problems: size(state.problems, state.errors ? "error" : "warning"),
    };
    fill(
      tabBar,
      tabs(Object.keys(TABS), tab, (name) => address.go({ tab: name }), badges),
    );
    if (current?.make !== make) {
      current = { make, ...make() };
      fill(body, current.element);
    }
    const view = current;
    try {
      await view.refresh();
    } catch (error) {
      if (view !== current) return;
      current = null;
      fill(
        body,
        failure(error, () => sync().then(draw)),
      );
    }
  }

  await sync();
  const controls = headControls(travel);
  if (hasUnsentText()) address.set({ tab: "text" });
  fill(root, h(".workbench.drops", state.is_sample && notice("info", t("sample")), tabBar, body));

  onDraftChanged(draw);
  onFilesChanged(sync);
  addEventListener("focus", () => sync().catch(() => {}));
  address.onChange(() => (flush(), draw()));
  // In the search box, undo belongs to the search.
  root.addEventListener(
    "keydown",
    (event) => event.target.type === "search" && /^[zy]$/i.test(event.key) && event.stopPropagation(),
  );
  const leavingField = (action) => () => (
    document.activeElement.matches("input.id") && document.activeElement.blur(),
    action()
  );
  shortcut(
    "mod+z",
    t("undo"),
    leavingField(() => travel(false)),
  );
  shortcut("mod+y", t("redo"), () => travel(true));
  shortcut("mod+shift+z", null, () => travel(true));
  shortcut(
    "mod+s",
    t("save.button"),
    leavingField(() => state.aside || review()),
  );
  shortcut("n", t("add.key"), () => current?.add?.());
  draw();
}

function headControls(travel) {
  const status = h("span", { role: "status" });
  const undo = button(t("undo"), () => travel(false), { icon: "undo", iconOnly: true });
  const redo = button(t("redo"), () => travel(true), { icon: "redo", iconOnly: true });
  const drop = button(t("discard.button"), discard, { kind: "quiet" });
  const save = button(t(state.is_sample ? "save.review" : "save.button"), review, {
    kind: "primary",
    icon: "save",
  });
  actions(status, drop, undo, redo, save);
  const update = () => {
    const count = state.changed.length;
    fill(status, !state.aside && (count ? badge(t("unsaved", { count }), "accent") : badge(t("all_saved"))));
    [undo.disabled, redo.disabled, save.disabled] = [
      !state.can_undo || state.aside,
      !state.can_redo || state.aside,
      state.aside,
    ];
    drop.hidden = !count || state.aside;
  };
  return { update };
}

function problemsView() {
  const element = h(".stack.scroll");
  const refresh = async () => {
    const { diagnostics } = await ask("problems");
    const fine = h(".panel", empty(t("no_problems"), t("no_problems_hint"), { icon: "check", tone: "ok" }));
    fill(
      element,
      !state.counts && notice("error", t("unreadable")),
      diagnostics.length ? diagnosticList(diagnostics, { link: placeLink }) : fine,
    );
  };
  return { element, refresh };
}
