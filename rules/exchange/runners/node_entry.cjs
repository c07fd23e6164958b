// A test for each line of tests.jsonl, on the candidate that ORACLE_CANDIDATE names. See README.txt.
//
// These tests can be edited, and so they are no gate. To gate CI, run `oracle-review check` on a pinned release.
"use strict";
const { test } = require("node:test");
const { Candidate } = require("./oracle_runner/candidates.cjs");
const { judge, readSuite } = require("./oracle_runner/judging.cjs");

process.env.TZ = "UTC";
const { suite, records } = readSuite(__dirname);
const candidate = new Candidate(suite);

for (const record of records) {
  test(record.id, async (context) => {
    const [outcome, message] = await judge(record, candidate);
    // The stack would show only this runner.
    if (outcome === "failed") throw Object.assign(new Error(message), { stack: message });
    if (outcome === "unchecked") context.skip(message);
  });
}
