// Where mods meet: conflicts, and every change that one makes to another.

import { diagnosticList, empty, h, icon, notice, t, table } from "/static/studio.js";
import { fileLink, historyLink, sourceLinks } from "./links.js";

export const isConflict = ({ code }) => /conflict|across-mods/.test(code);

export function conflictsView(overview, problems, mod) {
  const conflicts = problems.filter(isConflict);
  const changes = overview.changes.filter(({ writes }) => !mod || writes.some((write) => write.mod === mod));
  const columns = [
    {
      label: t("entry"),
      cell: (row) => (row.path ? h("a", { href: historyLink(row) }, row.name) : row.name),
    },
    { label: t("field"), cell: (row) => h("code", row.path) },
    { label: t("values"), cell: (row) => h(".chain", row.writes.map(step)) },
  ];
  return h(
    ".stack",
    conflicts.length
      ? diagnosticList(conflicts, { link: sourceLinks(overview) })
      : notice("ok", t("no_conflicts")),
    h(
      "section.panel",
      h("header", h("h2", t("changes"))),
      changes.length ? h(".scroll", table(columns, changes)) : empty(t("no_changes"), t("no_changes_hint")),
    ),
  );
}

function step(write, index) {
  const value = write.value ?? t(`operation.${write.operation}`, {}, t("removed"));
  const chip = h(
    "a.step",
    { href: fileLink(write), title: value },
    h("code.clip", value),
    h("small", write.mod),
  );
  return [index > 0 && icon("next"), chip];
}
