// Compares the files of a folder with Dolos at its defaults, and prints the highest similarity.
// Usage: node dolos.mjs FOLDER_WITH_NODE_MODULES PROGRAMS

import { readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { argv, stdout } from "node:process";
import { pathToFileURL } from "node:url";

const [installed, programs] = argv.slice(2);
const library = resolve(installed, "node_modules/@dodona/dolos-lib/dist/index.js");
const { Dolos } = await import(pathToFileURL(library).href);
const report = await new Dolos().analyzePaths(readdirSync(programs).map((name) => join(programs, name)));
const highest = report.allPairs().reduce((most, pair) => Math.max(most, pair.similarity), 0);
stdout.write(`${highest}\n`);
