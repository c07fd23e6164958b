// The candidate that ORACLE_CANDIDATE names. A JavaScript function runs in this process, and nothing is confined.
"use strict";
const fs = require("node:fs");
const path = require("node:path");
const vm = require("node:vm");
const { Answer, readAnswer } = require("./answers.cjs");
const { Command, Hosted, TimedOut, post, within, words } = require("./elsewhere.cjs");
const host = require("./node_host.cjs");
const { readField } = require("./values.cjs");

const MAX_TIMEOUTS = 3;
const CALL = new vm.Script("call()");
const asSent = (_key, value) => (value?.$state ? value.sent : value);
const isFile = (file) => fs.statSync(file, { throwIfNoEntry: false })?.isFile();

// Otherwise a candidate could end the tests, and they would seem to have passed.
async function withoutExit(run) {
  const { exit } = process;
  process.exit = (status) => {
    throw new Error(`it called process.exit(${status ?? ""})`);
  };
  try {
    return await run();
  } finally {
    process.exit = exit;
  }
}

// A file, a package's folder, or a dotted name, with the folder that it is imported from.
function pythonFile(name) {
  const stems = [name, ...[".", "src"].map((base) => path.join(base, ...name.split(".")))];
  const found = (name.endsWith(".py") ? [name] : stems.flatMap((stem) => [`${stem}/__init__.py`, `${stem}.py`])).find(
    isFile,
  );
  if (!found) throw new Error(`there is no such file or module, seen from ${process.cwd()}`);
  let root = path.dirname(path.resolve(found));
  while (/^[^\W\d]\w*$/.test(path.basename(root)) && isFile(path.join(root, "__init__.py"))) root = path.dirname(root);
  return { path: path.resolve(found), root };
}

class Candidate {
  answers = new Map();
  timeouts = 0;

  constructor(suite) {
    const more = (process.env.ORACLE_REFUSALS?.match(/[\w.]+/g) ?? []).map((name) => name.split(".").at(-1));
    this.outputs = readField(suite.outputs);
    this.seconds = Number(process.env.ORACLE_TIMEOUT ?? 5);
    this.setup = { inputs: suite.inputs, refusals: ["ValueError", "RangeError", ...more] };
  }

  // Gives why it cannot be loaded, or nothing.
  load() {
    const name = process.env.ORACLE_CANDIDATE;
    if (!name) return "Name the candidate in ORACLE_CANDIDATE, as in ORACLE_CANDIDATE=rule.js:decide";
    this.loading ??= withoutExit(() => this.open(name)).then(
      (ask) => void (this.send = ask),
      (error) => `${name} could not be loaded: ${error?.message ?? error}`,
    );
    return this.loading;
  }

  async open(name) {
    if (/^https?:\/\//.test(name)) return (given) => post(name, given, this.seconds);
    if (name.startsWith("cmd:")) return new Command(words(name.slice(4)), this.seconds).opened();
    if (/\.(sql|dmn)(:|$)/.test(name)) throw new Error("only `oracle-review check` can run SQL and DMN");
    const [, file, called] = /^(.+):([^:]+)$/.exec(name) ?? [];
    if (!file) throw new Error("name the function too, as in rule.js:decide");
    if (/\.[cm]?js$/.test(file)) return this.openHere({ ...this.setup, path: path.resolve(file), function: called });
    const program = [process.env.ORACLE_PYTHON ?? "python3", "-B", path.join(__dirname, "python_host.py")];
    return new Hosted(program, this.seconds, { ...this.setup, ...pythonFile(file), function: called }).opened();
  }

  async openHere(setup) {
    const [call, context] = [await host.load(setup), vm.createContext({})];
    return (given) =>
      withoutExit(() => {
        context.call = () => host.answer(call, JSON.parse(given, host.decode), setup);
        try {
          // Only a script's time-out can stop a loop that never yields.
          return within(this.seconds, CALL.runInContext(context, { timeout: Math.ceil(1000 * this.seconds) }));
        } catch (error) {
          throw error.code === "ERR_SCRIPT_EXECUTION_TIMEOUT" ? new TimedOut() : error;
        }
      });
  }

  async once(given) {
    try {
      return readAnswer(this.outputs, await this.send(given));
    } catch (error) {
      if (!(error instanceof TimedOut)) throw error;
      this.timeouts++;
      return new Answer("timeout", `no answer within ${this.seconds} s`);
    }
  }

  // Each input is asked twice, to see whether it keeps to its answer. Undefined once it has hung too often.
  async ask(inputs) {
    const given = JSON.stringify(inputs, asSent);
    if (!this.answers.has(given) && this.timeouts < MAX_TIMEOUTS) {
      const answer = await this.once(given);
      const again = ["outputs", "refused"].includes(answer.kind) ? await this.once(given) : answer;
      this.answers.set(
        given,
        answer.isLike(again, this.outputs) ? answer : new Answer("unstable", `${answer}, and then ${again}`),
      );
    }
    return this.answers.get(given);
  }
}

module.exports = { Candidate };
