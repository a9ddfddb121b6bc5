// The Mod rules tab: the rules, lists and balance entries that mods write in TOML.

import {
  address,
  badge,
  button,
  call,
  confirm,
  debounce,
  diagnosticList,
  diffView,
  draft,
  empty,
  failure,
  field,
  figure,
  fill,
  h,
  isError,
  latest,
  listbox,
  notice,
  percent,
  searchBox,
  segmented,
  select,
  setAside,
  StudioError,
  t,
  table,
  toast,
  twoLines,
} from "/static/studio.js";
import { formDialog } from "./fields.js";
import { entryFields, NEW_VALUES } from "./mod-rule-form.js";
import { move } from "./saving.js";

/** Unsaved forms by `keyOf`, each `{ kind, draft }` with the draft as the server takes it. */
const store = draft("rules");
const unsaved = () => store.load() ?? {};
const keyOf = ({ kind, id }) => `${kind}/${id}`;
const isChanged = ({ item, opened, value }) => !item || JSON.stringify(opened) !== JSON.stringify(value);

function keep(key, form) {
  const forms = { ...unsaved(), [key]: form };
  if (!form) delete forms[key];
  if (Object.keys(forms).length) store.save(forms);
  else store.clear();
}

const kill = () => ({ difficulty: address.get("difficulty", 0), party: address.get("party", 1) });
const askPreview = (kind, edited) => call("preview_entry", { kind, draft: edited, ...kill() });

export function modRulesView() {
  let [catalogue, open] = [null, null];
  const row = (entry) => [
    twoLines(
      entry.id.split(":")[1],
      [entry.source || t(`rules.${entry.kind}`), entry.mod].filter(Boolean).join(" · "),
    ),
    keyOf(entry) in unsaved() && badge(t("rules.unsaved"), "accent"),
  ];
  const choose = (entry) => (address.set({ entry: keyOf(entry) }), showEntry(entry));
  const list = listbox({ label: t("tab.rules"), key: keyOf, row, onSelect: choose });
  const [pane, results, skipped, offers] = [
    h("section.panel.column.form"),
    h("div"),
    h("div"),
    h("div", { hidden: true }),
  ];
  // Beside the form, so that a long message never covers the field that it is about.
  const faults = h(".faults.stack.tight", { role: "alert" });

  /** The saved entries, then those that exist only as forms. */
  function entries() {
    const saved = new Set(catalogue.rows.map(keyOf));
    const fresh = Object.entries(unsaved())
      .filter(([key]) => !saved.has(key))
      .map(([key, { kind, draft: edited }]) => ({
        kind,
        id: key.split("/")[1],
        mod: edited.into,
        words: key,
      }));
    return [...catalogue.rows, ...fresh];
  }

  function drawList() {
    const wanted = address.get("rule").trim().toLowerCase();
    list.update(
      entries().filter(({ words }) => words.includes(wanted)),
      address.get("entry"),
    );
  }

  const usualMod = (mod) =>
    catalogue.writable.includes(mod) ? mod : (catalogue.writable.at(-1) ?? catalogue.scratch);

  const readSaved = latest(async (entry, into) => {
    const { current } = await askPreview(entry.kind, { item: entry.id, into });
    return { item: entry.id, into, opened: current, value: structuredClone(current) };
  });

  async function showEntry(entry, into = usualMod(entry.mod)) {
    try {
      const edited = unsaved()[keyOf(entry)]?.draft ?? (await readSaved(entry, into));
      if (keyOf(entry) !== address.get("entry")) return;
      // Drawing the same form again would take the caret from someone who is typing.
      const isShown = open?.key === keyOf(entry) && JSON.stringify(open.edited) === JSON.stringify(edited);
      if (!isShown) open = entryForm(entry, edited);
      open.preview();
    } catch (error) {
      open = null;
      const revert = keyOf(entry) in unsaved() && button(t("rules.revert"), () => forget(entry));
      fill(pane, failure(error, refresh), revert);
    }
  }

  const forget = (entry) => (keep(keyOf(entry), null), (open = null), refresh());

  function entryForm(entry, edited) {
    const key = keyOf(entry);
    const canSave = catalogue.writable.length > 0;
    const ask = latest(() => askPreview(entry.kind, edited));

    async function preview() {
      const answer = await ask().catch((error) => ({
        diagnostics: error.diagnostics,
        fields: [],
        stale: [],
      }));
      if (open?.key !== key) return;
      const wrong = answer.fields.filter((_, at) => isError(answer.diagnostics[at]));
      for (const input of fields.querySelectorAll("input"))
        input.ariaInvalid = wrong.includes(input.name) || null;
      fill(
        faults,
        answer.stale.length > 0 && notice("error", t("rules.stale", { fields: answer.stale.join(", ") })),
        canSave && edited.into !== entry.mod && notice("info", t("rules.patch", { mod: edited.into })),
        answer.changed_later && notice("info", t("rules.changed_later")),
        answer.diagnostics.length > 0 && diagnosticList(answer.diagnostics),
      );
      fill(results, oddsTable(answer.sources ?? []), fileChanges(answer.files ?? []));
    }
    const previewSoon = debounce(preview);

    function onChange() {
      keep(key, isChanged(edited) && { kind: entry.kind, draft: edited });
      markButtons();
      drawList();
      previewSoon();
    }

    async function write(changes) {
      try {
        const { files } = await call("save_entry", { kind: entry.kind, draft: { ...edited, ...changes } });
        if (files.length) toast(t("rules.saved", { files: files.join(", ") }));
        await forget(entry);
      } catch (error) {
        if (!error.diagnostics) throw error;
        fill(faults, diagnosticList(error.diagnostics));
      }
    }
    const save = () => canSave && isChanged(edited) && write({});

    async function remove() {
      const deleting = { delete: true, value: edited.opened };
      const { files, diagnostics } = await askPreview(entry.kind, { ...edited, ...deleting });
      const body = h(
        ".stack.asking",
        diagnostics.length > 0 && diagnosticList(diagnostics),
        fileChanges(files),
      );
      if (await confirm(t("rules.delete_title", { id: entry.id }), body, t("rules.delete"), "danger"))
        await write(deleting);
    }

    function chooseMod(into) {
      edited.into = into;
      onChange();
      if (!isChanged(edited)) showEntry(entry, into);
    }

    const fields = entryFields(entry, edited.value, catalogue, onChange);
    const saveButton = button(t("rules.save"), save, { kind: "primary", icon: "save" });
    const revertButton = button(t("rules.revert"), () => forget(entry), { kind: "quiet" });
    const markButtons = () => {
      saveButton.disabled = !canSave || !isChanged(edited);
      revertButton.disabled = !isChanged(edited);
    };
    const where = select(catalogue.writable, edited.into, chooseMod, {
      name: "into",
      disabled: !edited.item,
    });
    const trash = button(t("rules.delete"), remove, { icon: "trash", iconOnly: true, kind: "quiet" });
    markButtons();
    fill(
      pane,
      h(
        "header",
        h(
          ".grow",
          h("h2.clip", entry.id),
          h(
            "small",
            t(`rules.${entry.kind}`),
            entry.parent && ` · ${t("rules.extends", { id: entry.parent })}`,
          ),
        ),
        canSave && edited.item && trash,
      ),
      h(".body.scroll.stack", !canSave && notice("info", t("rules.read_only")), fields),
      h(
        "footer.row",
        canSave && h("label.row", h("span.label", t("rules.into")), where),
        h(".grow"),
        revertButton,
        saveButton,
      ),
    );
    return { key, edited, preview, save };
  }

  async function add() {
    const kinds = Object.keys(NEW_VALUES).map((kind) => [kind, t(`rules.${kind}`)]);
    const kind = select(kinds, "drop_rule", () => {}, { name: "kind" });
    const id = h("input", { name: "new_id", autocomplete: "off" });
    const mods = catalogue.writable.length ? catalogue.writable : [catalogue.scratch];
    const into = select(mods, usualMod(open?.edited.into), () => {}, { name: "new_into" });
    const body = [
      field(t("rules.id"), id, t("as_mod.id_hint")),
      field(t("rules.kind"), kind),
      field(t("rules.into"), into),
    ];
    await formDialog(t("rules.new"), body, t("add.submit"), async () => {
      const value = structuredClone(NEW_VALUES[kind.value]);
      const edited = { new_id: id.value.trim(), into: into.value, opened: {}, value };
      // An id that is taken or misspelt gives no file; a field that is yet to be filled in does.
      const { files, diagnostics } = await askPreview(kind.value, edited);
      if (!files.length) throw new StudioError(diagnostics);
      const key = keyOf({ kind: kind.value, id: `${edited.into}:${edited.new_id}` });
      keep(key, unsaved()[key] ?? { kind: kind.value, draft: edited });
      address.go({ entry: key, rule: null });
    });
  }

  const askCatalogue = latest(() => call("entries"));
  async function refresh() {
    catalogue = await askCatalogue();
    const options = (pairs) => pairs.map(([value, label]) => h("option", { value, label }));
    fill(
      offers,
      h("datalist", { id: "mod-items" }, options(catalogue.items)),
      h("datalist", { id: "mod-lists" }, options(catalogue.lists.map((id) => [id]))),
    );
    fill(skipped, setAside(catalogue.skipped)).hidden = !catalogue.skipped.length;
    const entry = entries().find((each) => keyOf(each) === address.get("entry")) ?? entries()[0];
    address.set({ entry: entry && keyOf(entry) });
    search.querySelector("input").value = address.get("rule");
    drawList();
    side.hidden = !entry;
    if (entry) return showEntry(entry, open?.key === keyOf(entry) ? open.edited.into : undefined);
    open = null;
    fill(pane, empty(t("rules.none"), t("rules.none_hint")));
  }

  const choice = (name, options) => {
    const set = (value) => (address.set({ [name]: value }), open?.preview());
    const control = segmented(options, address.get(name, options[0]), set, t(`odds.${name}`));
    return h(".row.spread", h("span.label", t(`odds.${name}`)), control);
  };
  const side = h(
    "section.panel.column.odds",
    h("header", h("h2", t("rules.preview"))),
    h(
      ".scroll",
      faults,
      h(".body.stack.tight", choice("difficulty", [..."01234"]), choice("party", [..."1234"])),
      results,
    ),
  );
  const search = searchBox(
    address.get("rule"),
    (rule) => (address.set({ rule }), drawList()),
    t("rules.search"),
  );
  const tools = h(".stack.tight", search, button(t("add.button"), add, { icon: "plus" }), skipped);
  const element = h(".browser.records.rules", h(".panel.column.finder", tools, list, offers), pane, side);
  return { element, refresh, add, save: () => open?.save() };
}

/** Each source's items, with the saved figure before the new one where they differ. */
function oddsTable(sources) {
  return sources.map(({ name, items }) => {
    const columns = [
      { label: name, cell: (item) => item.name },
      { label: t("odds.chance"), numeric: true, cell: (item) => move(percent, item.chance) },
      { label: t("odds.expected"), numeric: true, cell: (item) => move(figure, item.expected) },
    ];
    return table(columns, items, { label: name });
  });
}

function fileChanges(files) {
  return files.map(({ name, diff }) => h(".preview.stack.tight", h("code", name), diffView(diff)));
}
