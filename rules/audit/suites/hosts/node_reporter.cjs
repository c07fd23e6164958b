// A reporter for node:test that writes each test's result to descriptor 3, as running.py describes.
"use strict";
const fs = require("node:fs");

const LONGEST_MESSAGE = 2000;

module.exports = async function* report(events) {
  const [names, seen] = [[], new Map()];
  for await (const { type, data } of events) {
    if (type === "test:start") names.splice(data.nesting, Infinity, data.name);
    if (type !== "test:pass" && type !== "test:fail") continue;
    const error = data.details?.error;
    if (error ? error.failureType === "subtestsFailed" : data.details?.type === "suite") continue;
    const name = [process.env.ORACLE_TEST_FILE, ...names.slice(0, data.nesting), data.name].join(" > ");
    seen.set(name, (seen.get(name) ?? 0) + 1);
    const outcome = data.skip || data.todo ? "skipped" : error ? "failed" : "passed";
    const message = String(error?.cause?.message ?? error?.message ?? "").slice(0, LONGEST_MESSAGE);
    const unique = seen.get(name) > 1 ? `${name} (${seen.get(name)})` : name;
    fs.writeSync(3, JSON.stringify({ test: [unique, outcome, message] }) + "\n");
  }
};
