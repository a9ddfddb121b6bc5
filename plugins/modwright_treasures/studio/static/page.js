import { address, call, fill, h, latest, onFilesChanged, setAside, shortcut, t } from "/static/studio.js";
import { NEW, drafts, itemLink } from "./drafts.js";
import { gallery } from "./gallery.js";
import { itemView } from "./item.js";
import { missingView } from "./missing.js";

export default async function start(root) {
  const fetchCatalogue = latest(() => call("catalogue"));
  const [warning, body] = [h(".set-aside"), h("div")];
  const page = { catalogue: await fetchCatalogue(), reload };
  let view = null;

  async function draw() {
    const key = address.get("item");
    fill(warning, setAside(page.catalogue.set_aside));
    const missing = Boolean(key) && key !== NEW && !page.catalogue.items.some(({ id }) => id === key);
    if (view?.key !== key || view.missing !== missing) {
      view?.close?.();
      view = { key, missing, ...(missing ? missingView(key) : key ? itemView(page, key) : gallery(page)) };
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
  shortcut("n", t("new"), () => address.open(itemLink(NEW)));
  shortcut("mod+s", t("save"), () => view.save?.());
  shortcut("u", t("trial.undo"), () => view.undo?.());
  await draw();
}
