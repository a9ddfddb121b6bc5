// Everything that a page's script may import.

export { h, svg, fill, icon, debounce } from "./dom.js";
export { lang, samples, t, rich, number, percent } from "./context.js";
export { read, write, download, latest, watch, cancel, onFilesChanged, StudioError } from "./server.js";
export { address, draft } from "./state.js";
export { shortcut, arrowKeys } from "./keys.js";
export { button, field, select, searchBox, segmented, tabs, badge, progressBar } from "./controls.js";
export {
  empty,
  notice,
  setAside,
  failure,
  show,
  toast,
  attempt,
  dialog,
  confirm,
  actions,
} from "./feedback.js";
export { table, listbox } from "./lists.js";
export { diagnostic, diagnosticList, sourceView, diffView } from "./source.js";
