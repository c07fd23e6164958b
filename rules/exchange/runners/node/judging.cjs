// One record, judged on a candidate's answers.
"use strict";
const fs = require("node:fs");
const path = require("node:path");
const { Answer } = require("./answers.cjs");
const { Evaluation, OutputNotGiven, UnusableAnswer } = require("./expressions.cjs");
const { compareNumbers, decode, eachNumber, isState, same, show } = require("./values.cjs");

const SHOWN_FAILURES = 3;
const [PASSED, NOT_GIVEN, NOT_ASKED] = ["passed", "with an optional output not given", "not asked, after 3 time-outs"];

class Wrong extends Error {}

function readSuite(folder) {
  const read = (name) => fs.readFileSync(path.join(folder, name), "utf8");
  const lines = read("tests.jsonl").split("\n");
  return {
    suite: JSON.parse(read("suite.json")),
    records: lines.filter((line) => line.trim()).map((line) => JSON.parse(line)),
  };
}

// The outcome, which is passed, failed or unchecked, and what to say of it.
async function judge(record, candidate) {
  if (record.skip)
    return ["unchecked", [record.skip, ...record.about.map(([label, text]) => `[${label}: ${text}]`)].join(" ")];
  const loadError = await candidate.load();
  if (loadError) return ["failed", loadError];
  const [verdicts, failures] = [new Map(), []];
  for (const trial of record.trials) {
    const answers = [await candidate.ask(trial.given)];
    if (trial.after) answers.push(await candidate.ask(trial.after));
    try {
      const found = answers.includes(undefined) ? NOT_ASKED : verdict(record, trial, answers, candidate.outputs);
      verdicts.set(found, (verdicts.get(found) ?? 0) + 1);
    } catch (error) {
      if (!(error instanceof Wrong)) throw error;
      failures.push([trial, answers, error.message]);
    }
  }
  if (failures.length) return ["failed", explained(record, failures)];
  if (verdicts.has(PASSED) && !verdicts.has(NOT_ASKED)) return ["passed", ""];
  return ["unchecked", `Unchecked: ${[...verdicts].map(([why, count]) => `${count} ${why}`).join(", ")}`];
}

// PASSED, or why it is skipped.
function verdict(record, trial, answers, outputs) {
  const [first] = answers;
  if (record.expect === "refused" && first.kind === "refused") return PASSED;
  const others = answers.filter(({ kind }) => kind !== "outputs");
  if (others.length) {
    throw new Wrong(
      others.every(({ kind }) => kind === "refused") ? "it refused an input that the contract accepts" : "",
    );
  }
  if (record.expect === "refused") throw new Wrong("it answered an input that it must refuse");
  let found;
  if (record.kind === "case") {
    const given = Object.entries(record.expect).filter(([name]) => first.outputs.has(name));
    found = given.length
      ? given.every(([name, wanted]) => meets(first, name, wanted, outputs.fields.get(name)))
      : NOT_GIVEN;
  } else if (record.kind === "reference") {
    found = new Answer("outputs", "", decode(trial.expected), trial.from_float).isLike(first, outputs);
  } else {
    found = holds(record.then, trial, answers, outputs);
  }
  if (found === false) throw new Wrong();
  return found === true ? PASSED : found;
}

function meets({ outputs, fromFloat }, name, { form, ...wanted }, field) {
  const [actual, values, within] = [outputs.get(name), decode(wanted.values), decode(wanted.within)];
  if (form !== "about" && form !== "between") {
    return values.some((value) => same(actual, value, field, fromFloat)) !== (form === "not");
  }
  if (isState(actual)) return false;
  if (field.type === "date") return actual.compare(values[0]) >= 0 && actual.compare(values.at(-1)) <= 0;
  const [low, high] = [values[0].minus(within), values.at(-1).plus(within)];
  return compareNumbers(actual, low, field, fromFloat) >= 0 && compareNumbers(actual, high, field, fromFloat) <= 0;
}

function holds(then, trial, answers, outputs) {
  const rounded = (value, { places }) => (places === undefined ? value : value.round(places));
  const [first, second] = answers.map((answer) => eachNumber(answer.outputs, outputs, rounded));
  const sided = (side, given, answer) =>
    [...decode(given), ...answer].map(([name, value]) => [`${side}.${name}`, value]);
  const answered = second ? [...sided("before", trial.given, first), ...sided("after", trial.after, second)] : first;
  const values = new Map([...decode(trial.given), ...decode(trial.extras ?? {}), ...answered]);
  let found;
  try {
    found = new Evaluation(
      values,
      answers.some(({ fromFloat }) => fromFloat),
    ).of(then);
  } catch (error) {
    if (error instanceof OutputNotGiven) return NOT_GIVEN;
    if (error instanceof UnusableAnswer) throw new Wrong(error.message);
    if (!(error instanceof RangeError)) throw error;
    throw new Wrong(`the record cannot be evaluated, which is the oracle's fault: ${error.message}`);
  }
  if (isState(found)) throw new Wrong(`the record needs true or false, and got ${found.description}`);
  return found ?? "left unknown";
}

function explained(record, failures) {
  const count = record.kind === "case" ? "" : ` on ${failures.length} of ${record.trials.length} inputs`;
  const lines = failures.slice(0, SHOWN_FAILURES).flatMap(([trial, answers, problem]) => {
    const given = decode(trial.given);
    const changed =
      trial.after && [...decode(trial.after)].filter(([name, value]) => show(value) !== show(given.get(name)));
    return [
      ["given", show(given)],
      ["got", answers[0]],
      ["changed", changed && show(new Map(changed))],
      ["then got", answers[1]],
      ["expected", trial.expected && show(decode(trial.expected))],
      ["problem", problem],
    ];
  });
  const listed = [...lines, ...record.about]
    .filter(([, text]) => text)
    .map(([label, text]) => `\n  ${label.padEnd(10)}${text}`);
  return `The ${record.kind} ${record.id} fails${count}.${listed.join("")}`;
}

module.exports = { judge, readSuite };
