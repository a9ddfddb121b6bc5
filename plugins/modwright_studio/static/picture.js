// A picture that content names as an asset.

import { h } from "./dom.js";
import { callShell, onFilesChanged } from "./server.js";

const pictures = new Map();
onFilesChanged(() => pictures.clear());

/** `name` is the value of an asset field. */
export function picture(name) {
  const image = h("img.picture", { alt: "", title: name });
  if (!pictures.has(name)) pictures.set(name, callShell("picture", { name }));
  pictures.get(name).then(
    (url) => (image.src = url),
    () => image.remove(),
  );
  return image;
}
