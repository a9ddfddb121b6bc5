// Addresses of this page's views.

import { address } from "/static/studio.js";

export const fileLink = ({ file, line }) => address.link({ tab: "files", file, line, mod: null, q: null });

export const historyLink = ({ kind, id }) =>
  address.link({ tab: "history", kind, id, mod: null, q: null, only: null });

/** For diagnostics: a link to the place, if its file can be shown. */
export function sourceLinks({ files }) {
  const known = new Set(files.map(({ file }) => file));
  return (found) => (known.has(found.file) ? fileLink(found) : null);
}
