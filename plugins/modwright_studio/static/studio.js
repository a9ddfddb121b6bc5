// What the studio offers to the pages of other plugins, for good. Every other module is its own.

export { lang, t } from "./context.js";
export { button } from "./controls.js";
export { h } from "./dom.js";
export { show } from "./feedback.js";
export { table } from "./lists.js";
export { call, download, onFilesChanged } from "./server.js";
