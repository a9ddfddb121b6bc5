// A finished study: its charts, tables and notes.

import { downloadButton, h, notice, rich, svg, t, table } from "/static/studio.js";

const FIGURE = /^[-+]?[\d.,]*%?$|^[-+]?[\d.]+%? ?(to|至|到|~|–) ?[-+]?[\d.]+%?$/;

const picture = ([tag, attributes, text, children]) => svg(tag, attributes, text, children.map(picture));

export function reportView({ title, subtitle, note, outdated, sections }, run) {
  const save = downloadButton(t("export"), "export", { run });
  return [
    outdated && notice("warning", t("outdated")),
    h(
      "article.panel.report",
      h("header", h(".grow", h("h2", title), h("small", rich(subtitle))), save),
      sections.map(section),
      h("footer.muted", rich(note)),
    ),
  ];
}

function section({ title, header, rows, notes, charts }) {
  const columns = header.map((label, index) => ({
    label,
    numeric: index > 0 && rows.every((row) => FIGURE.test(row[index] ?? "")),
    cell: (row) => rich(row[index] ?? ""),
  }));
  return h(
    "section",
    h("h3.eyebrow", title),
    charts.map((chart) => h("figure", picture(chart))),
    notes.map((text) => h("p", rich(text))),
    rows.length > 0 && h(".scroll", table(columns, rows, { label: title })),
  );
}
