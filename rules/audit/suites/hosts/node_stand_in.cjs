// What a node:test suite finds in place of its own module. It tells of itself on descriptor 3, as running.py describes.
"use strict";
const fs = require("node:fs");
const { encode, parameterNames } = require("../../../candidates/node_host.cjs");

const LONGEST_VALUE = 2000;

// Only a test file's own process has that descriptor, and the hook that says so.
const tell = (message) => globalThis.__loading__ && fs.writeSync(3, JSON.stringify(message) + "\n");

function exportsOf(found) {
  const main = found[Symbol.toStringTag] === "Module" ? found.default : found;
  return { ...(typeof main === "function" && { [main.name]: main }), ...main, ...found };
}

function plain(value) {
  try {
    const encoded = encode(value);
    return JSON.stringify(encoded).length <= LONGEST_VALUE ? encoded : { $other: "a long value" };
  } catch {
    return { $other: typeof value === "object" ? "an object" : String(value).slice(0, 50) };
  }
}

// After each test, it tells of that test's last call.
function watched(method) {
  const { afterEach, beforeEach } = require("node:test");
  const [names, seen] = [parameterNames(method), new Map()];
  let tried;
  beforeEach(() => void (tried = null));
  afterEach((test) => {
    const name = `${process.env.ORACLE_TEST_FILE} > ${test.fullName ?? test.name}`;
    seen.set(name, (seen.get(name) ?? 0) + 1);
    if (tried) tell({ tried: [seen.get(name) > 1 ? `${name} (${seen.get(name)})` : name, tried] });
  });
  return (...given) => {
    tried = Object.fromEntries(given.slice(0, names.length).map((value, at) => [names[at], plain(value)]));
    return method(...given);
  };
}

exports.StandIn = class {
  constructor(trusted, other, { alias, names, inputs, name, otherName, watching }) {
    const all = (this.all = exportsOf(trusted));
    if (other) {
      const instead = exportsOf(other)[otherName];
      const taken = (method) => parameterNames(method).map((each) => (inputs.includes(each) ? each : "")).join();
      if (taken(instead) !== taken(all[name])) tell({ unlike: null });
      all[name] = instead;
    }
    all[(this.alias = alias)] = watching && globalThis.__loading__ ? watched(all[name]) : all[name];
    this.lacking = names.filter((each) => !(each in all) && !(each in Function.prototype));
  }

  // From the suite's own module, if it has one that loads.
  borrow(own) {
    const theirs = own ? exportsOf(own) : {};
    for (const name of this.lacking) {
      this.all[name] = theirs[name];
      tell({ [name in theirs ? "borrowed" : "lacking"]: name });
    }
  }

  // Called directly, it is the trusted function.
  whole() {
    const { all, alias } = this;
    return Object.defineProperties((...given) => all[alias](...given), Object.getOwnPropertyDescriptors(all));
  }
};
