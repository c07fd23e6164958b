// Loaded before a test file, to tell which of the marked places it reaches.
"use strict";
const fs = require("node:fs");

const [atLoad, later] = [new Set(), new Set()];
const same = (value) => value;
let reached = later;
globalThis.__reached__ = (place) => (reached.add(place), same);
globalThis.__loading__ = (isLoading) => (reached = isLoading ? atLoad : later);
process.on("exit", () => fs.writeSync(3, JSON.stringify({ reached: [[...atLoad], [...later]] }) + "\n"));
