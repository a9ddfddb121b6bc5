// Saving the draft as a mod of patches.

import { call, download, field, h, rich, select, t, toast } from "/static/studio.js";
import { edit, flush, state, sync } from "./draft.js";
import { formDialog } from "./fields.js";

export async function saveAsMod() {
  flush();
  await sync();
  const view = { revision: state.revision };
  const { folders, importer } = await call("mod_choices");
  const id = h("input", { value: "my_drops", name: "mod_id", autocomplete: "off" });
  const where = select([...folders, ["", t("as_mod.download")]], folders[0] ?? "", () => {}, {
    name: "folder",
  });
  const body = [
    h("p.muted", rich(t(importer ? "as_mod.about" : "as_mod.about_both", { importer }))),
    field(t("as_mod.id"), id, t("as_mod.id_hint")),
    field(t("as_mod.where"), where),
  ];
  const submit = async () => {
    const [mod_id, folder] = [id.value.trim(), where.value];
    if (!folder) return download("mod_zip", { ...view, mod_id });
    const mods = await edit(view, "save_as_mod", { mod_id, folder });
    toast(t("as_mod.done", { mods: mods.map((mod) => `\`${mod}\``).join(" "), folder }));
  };
  return formDialog(t("as_mod.title"), body, t("as_mod.submit"), submit);
}
