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
// These would steer a terminal, or break a report in XML: Node's own leaves `]]>` as it is.
const CONTROL = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]|(?<=\]\])>/gu;
const spelt = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

for (const record of records) {
  test(record.id, async (context) => {
    const [outcome, told] = await judge(record, candidate);
    const message = told.replace(CONTROL, spelt);
    // The stack would show only this runner.
    if (outcome === "failed") throw Object.assign(new Error(message), { stack: message });
    if (outcome === "unchecked") context.skip(message);
  });
}
