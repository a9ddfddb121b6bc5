// A page that lists one kind's entries and opens each in a form.

import { address, call, fill, h, latest, onFilesChanged, setAside, shortcut, t } from "../studio.js";
import { NEW, drafts, itemLink, scope } from "./drafts.js";
import { itemView } from "./item.js";
import { missingView } from "./missing.js";

/**
 * Fill `root`. The page's server has `catalogue`, `preview` and `save`, which also get `look.scope`. `look` has:
 * `list(page)`, the view of all entries; `card(item, options)`; `blank(page)`, a new entry's value;
 * `fields(bound, page)` and `sections(bound, page)`, its own parts of the form; and `trial(page, subject)`,
 * the view that tries an entry if the catalogue says `playable`. `page.catalogue` is always the latest.
 */
export async function entryPage(root, look) {
  Object.assign(scope, look.scope);
  const fetchCatalogue = latest(() => call("catalogue", scope));
  const [warning, body] = [h(".set-aside"), h("div")];
  const page = { catalogue: await fetchCatalogue(), reload, look };
  let view = null;

  async function draw() {
    const key = address.get("item");
    fill(warning, setAside(page.catalogue.set_aside));
    const missing = Boolean(key) && key !== NEW && !page.catalogue.items.some(({ id }) => id === key);
    if (view?.key !== key || view.missing !== missing) {
      view?.close?.();
      view = { key, missing, ...(missing ? missingView(key) : key ? itemView(page, key) : look.list(page)) };
      fill(body, view.element);
      root.scrollTop = 0;
    }
    await view.follow();
  }

  async function reload() {
    page.catalogue = await fetchCatalogue();
    await draw();
  }

  fill(root, warning, body);
  address.onChange(draw);
  onFilesChanged(reload);
  drafts.onChange((key) => view.draftChanged?.(key));
  shortcut("n", t("edit.new"), () => address.open(itemLink(NEW)));
  shortcut("mod+s", t("edit.save"), () => view.save?.());
  shortcut("u", t("edit.undo"), () => view.undo?.());
  await draw();
}
