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
import { saveAsMod } from "./as-mod.js";
import { balanceView } from "./balance.js";
import { ask, edit, flush, onDraftChanged, state, sync } from "./draft.js";
import { listsView } from "./lists.js";
import { modRulesView } from "./mod-rules.js";
import { recordsView } from "./records.js";
import { conflictView, discard, review } from "./saving.js";
import { hasUnsentText, textView } from "./text.js";
import { placeLink } from "./words.js";

// A view is an `element` with `refresh()`, and perhaps `add()` and `save()`.
const TABS = {
  records: recordsView,
  lists: listsView,
  balance: balanceView,
  text: textView,
  problems: problemsView,
  rules: modRulesView,
};
const FORMS = ["records", "lists", "balance"];

export default async function start(root) {
  const [banner, tabBar, body] = [h(".stack.tight"), h("div"), h(".view")];
  let current = null;
  // The mods' own rules are no part of the table's draft, or of its history.
  const showsDraft = () => address.get("tab") !== "rules" || state.pending;
  const travel = (forward) => showsDraft() && edit(state, "travel", { forward });

  async function draw() {
    const tab = address.among("tab", Object.keys(TABS));
    const make = state.pending
      ? conflictView
      : !state.counts && FORMS.includes(tab)
        ? problemsView
        : TABS[tab];
    controls.update(showsDraft());
    const notices = [
      state.is_sample && notice("info", t("sample")),
      state.unreadable && notice("error", t("unreadable_source", { reason: state.unreadable })),
    ].filter(Boolean);
    fill(banner, notices).hidden = !notices.length || !showsDraft();
    tabBar.hidden = state.pending;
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
  fill(root, h(".workbench.drops", banner, tabBar, body));

  onDraftChanged(draw);
  onFilesChanged(() => sync().then(() => showsDraft() || draw()));
  addEventListener("focus", () => sync().catch(() => {}));
  address.onChange(() => (flush(), draw()));
  // In the search box and in a mod's rule, undo belongs to the field.
  root.addEventListener(
    "keydown",
    (event) =>
      (event.target.type === "search" || !showsDraft()) &&
      /^[zy]$/i.test(event.key) &&
      event.stopPropagation(),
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
    leavingField(() => (showsDraft() ? state.pending || review() : current?.save?.())),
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
  const asMod = button(t("as_mod.button"), saveAsMod);
  const update = (isShown) => {
    actions(isShown && [status, drop, undo, redo, asMod, save]);
    const count = state.changed.length;
    fill(
      status,
      !state.pending && (count ? badge(t("unsaved", { count }), "accent") : badge(t("all_saved"))),
    );
    [undo.disabled, redo.disabled, save.disabled] = [
      !state.can_undo || state.pending,
      !state.can_redo || state.pending,
      state.pending,
    ];
    asMod.hidden = drop.hidden = !count || state.pending;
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
