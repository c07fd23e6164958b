// Hosts every mistaken version of a JavaScript candidate. The protocol is described in running.py.
"use strict";
const fs = require("node:fs");
const { createRequire } = require("node:module");
const path = require("node:path");
const vm = require("node:vm");
const { answer, decode, lines, load, reply } = require("../../../candidates/node_host.cjs");
const { edited, write } = require("./node_files.cjs");

const { parse, stringify } = JSON;
const exit = process.exit.bind(process);
const [SLICE, TIMES_SLOWER] = [250, 20]; // Times are in milliseconds.
const [FEWEST_COPIES, SPARE_FILES, SPARE_CHARACTERS] = [20, 3000, 5e6]; // Well within the scratch folder's limits.
const HUNG = stringify({ timeout: "" });
const slice = new vm.Script("work()");
const context = vm.createContext({});
const reached = new Set();
const same = (value) => value;
globalThis.__reached__ = (place) => (reached.add(place), same);

function append(lists, key, item) {
  if (lists.has(key)) lists.get(key).push(item);
  else lists.set(key, [item]);
}

function processorTime() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

class Trials {
  loaded = new Map();
  copies = [];
  patience = SLICE;
  told = 0;

  constructor(setup) {
    this.setup = setup;
    // Packages may lie above the project.
    const above = createRequire(setup.root).resolve.paths("any").find((folder) => fs.existsSync(folder));
    if (above) fs.symlinkSync(above, "node_modules");
    this.scratch = process.cwd();
  }

  async start() {
    try {
      this.base = await this.load("traced", this.setup.traced);
      this.isTraced = this.setup.traced.length > 0;
    } catch {
      this.base = await this.load("plain", []);
    }
    this.always = new Set(reached);
  }

  async load(name, edits) {
    const { root, files } = this.setup;
    const copy = path.join(this.scratch, name);
    const count = write(copy, root, edited(files, edits));
    this.room ??= Math.max(FEWEST_COPIES, Math.min(SPARE_FILES / count, SPARE_CHARACTERS / stringify(files).length));
    const setup = { ...this.setup, path: path.join(copy, path.relative(root, this.setup.path)) };
    const call = await load(setup);
    return { copy, edits, ask: (given) => answer(call, given, setup) };
  }

  // A version may read files as it runs, but there is room for only so many copies at a time.
  keep(version) {
    if (this.copies.includes(version)) return;
    if (!fs.existsSync(version.copy)) write(version.copy, this.setup.root, edited(this.setup.files, version.edits));
    this.copies.push(version);
    if (this.copies.length > this.room) fs.rmSync(this.copies.shift().copy, { recursive: true });
  }

  // Each version gets its own copy of an input that it could change.
  given(at) {
    return this.texts[at] ? parse(this.texts[at], this.isTagged ? decode : undefined) : { ...this.inputs[at] };
  }

  async trace(inputs) {
    const texts = inputs.map((given) => stringify(given));
    this.isTagged = texts.some((text) => text.includes('"$'));
    this.inputs = texts.map((text) => parse(text, decode));
    const isFlat = (given) => Object.values(given).every((value) => value === null || typeof value !== "object");
    this.texts = texts.map((text, at) => (isFlat(this.inputs[at]) ? "" : text));
    [this.usual, this.reaching] = [[], new Map()];
    const first = [];
    for (let at = 0; at < inputs.length; at++) {
      this.usual.push(await this.usually(at));
      for (const place of reached) append(this.reaching, place, at);
      first.push([...reached].join());
    }
    // Code that remembers may answer from a place that only an earlier input reached. It shows on a second asking.
    for (let at = 0; at < inputs.length && this.isTraced; at++) {
      await this.usually(at);
      this.isTraced = [...reached].join() === first[at];
    }
  }

  async usually(at) {
    reached.clear();
    const started = performance.now();
    const line = stringify(await this.base.ask(this.given(at)));
    this.patience = Math.max(this.patience, TIMES_SLOWER * (performance.now() - started));
    if (started - this.told > SLICE) {
      this.told = started;
      reply({ working: null });
    }
    return line;
  }

  async attempt(key, careful) {
    const [edits, places] = this.setup.mistakes[key];
    let positions = [...this.usual.keys()];
    if (this.isTraced && places.length && !places.some((place) => this.always.has(place))) {
      positions = [...new Set(places.flatMap((place) => this.reaching.get(place) ?? []))].sort((a, b) => a - b);
    }
    if (!positions.length) return { differs: [0, []] };
    try {
      if (!this.loaded.has(key)) this.loaded.set(key, await this.load(key, edits));
    } catch (error) {
      return { unloadable: String(error).slice(0, 1000) };
    }
    this.keep(this.loaded.get(key));
    return { differs: [positions.length, [...(await this.ask(this.loaded.get(key), positions, careful))]] };
  }

  // Only vm can stop a loop. An input has hung once it has had a slice to itself, and used its share of the processor.
  async ask(version, positions, careful) {
    const found = new Map();
    const patience = Math.min(this.patience, 1000 * this.setup.timeout);
    const note = (line, at) => line !== this.usual[at] && append(found, line, at);
    let [next, waiting, timeout] = [0, null, SLICE];
    context.work = () => {
      for (; next < positions.length; next++) {
        if (careful) reply({ asking: positions[next] });
        const message = version.ask(this.given(positions[next]));
        if (message instanceof Promise) return void (waiting = message);
        note(stringify(message), positions[next]);
      }
    };
    while (next < positions.length) {
      const [first, started] = [next, processorTime()];
      try {
        if (version.isAsynchronous && !careful) context.work();
        else slice.runInContext(context, { timeout });
      } catch (error) {
        if (error?.code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
        if (next === first && processorTime() - started >= 0.8 * patience) return found.set(HUNG, [positions[next]]);
        timeout = next === first ? timeout * 2 : SLICE;
        reply({ working: null });
      }
      if (waiting) {
        note(stringify(await waiting), positions[next++]);
        [waiting, version.isAsynchronous] = [null, true]; // A watch on each of its inputs would cost a thread each.
      }
    }
    return found;
  }
}

async function main() {
  const incoming = lines();
  const setup = parse(incoming.next().value);
  const trials = new Trials(setup);
  try {
    await trials.start();
  } catch (error) {
    return reply({ error: String(error) });
  }
  reply({ ready: null });
  for (const line of incoming) {
    const order = parse(line);
    await trials.trace(order.inputs);
    reply({ traced: null });
    for (const key of order.mistakes) reply(await trials.attempt(key, order.careful));
  }
}

main().then(() => exit(0));
