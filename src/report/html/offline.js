// Starts index.html, whose pages are all in the file.

import { parse } from "./place.js";
import { start, withSources } from "./pages.js";

const wholeFile = new Promise((resolve) => {
  if (document.readyState === "loading") addEventListener("DOMContentLoaded", resolve);
  else resolve(null);
});

start({
  async load(name) {
    await wholeFile;
    const stored = document.getElementById(`page/${name}`);
    return stored instanceof HTMLScriptElement ? withSources(parse(stored.text)) : null;
  },
});
