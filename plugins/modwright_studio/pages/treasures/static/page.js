import { address, fill, h, latest, onFilesChanged, read, setAside, shortcut, t } from "/static/studio.js";
import { gallery } from "./gallery.js";
import { itemView } from "./item.js";
import { NEW, itemLink } from "./drafts.js";

export default async function start(root) {
  const fetchCatalogue = latest(() => read("catalogue"));
  const [warning, body] = [h(".set-aside"), h("div")];
  const page = { catalogue: await fetchCatalogue(), reload };
  let view = null;

  async function draw() {
    const key = address.get("item");
    fill(warning, setAside(page.catalogue.set_aside));
    if (view?.key !== key) {
      view?.close?.();
      view = { key, ...(key ? itemView(page, key) : gallery(page)) };
      fill(body, view.element);
      root.scrollTop = 0;
    }
    await view.follow();
  }

  async function reload() {
    page.catalogue = await fetchCatalogue();
    if (view.missing) view = null;
    await draw();
  }

  fill(root, warning, body);
  address.onChange(draw);
  onFilesChanged(reload);
  shortcut("n", t("new"), () => address.open(itemLink(NEW)));
  shortcut("mod+s", t("save"), () => view.save?.());
  shortcut("u", t("trial.undo"), () => view.undo?.());
  await draw();
}
