// Runs a node:test suite against one version after another. The protocol is described in running.py.
"use strict";
const { spawnSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const { pathToFileURL } = require("node:url");
const { lines, reply } = require("../../../candidates/node_host.cjs");

const replies = Number(process.argv[3]);
const quoted = JSON.stringify;

function put(file, content) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, content);
}

function write(folder, files, packages) {
  for (const [file, content] of Object.entries(files)) put(folder + file, Buffer.from(content, "base64"));
  for (const real of packages) {
    fs.mkdirSync(path.dirname(folder + real), { recursive: true });
    if (!fs.existsSync(folder + real)) fs.symlinkSync(real, folder + real);
  }
}

function isModule(file) {
  if (path.extname(file) !== ".js") return path.extname(file) === ".mjs";
  for (let folder = path.dirname(file); folder !== path.dirname(folder); folder = path.dirname(folder)) {
    const manifest = path.join(folder, "package.json");
    if (fs.existsSync(manifest)) return /"type"\s*:\s*"module"/.test(fs.readFileSync(manifest, "utf8"));
  }
  return false;
}

// The code that the suite finds in place of its own module. `files` are the trusted one, another and its own.
function standIn(file, files, setup, order) {
  const { alias, names, inputs } = setup;
  const exported = [...new Set([alias, ...names])].filter((each) => /^[\w$]+$/.test(each) && each !== "default");
  const told = { alias, names: exported, inputs, name: setup.function, otherName: order.other?.function, watching: order.watching };
  const load = (target) => (isModule(file) ? `await import(${quoted(pathToFileURL(target))})` : `require(${quoted(target)})`);
  const [trusted, other, own] = files.map((target) => (target ? load(target) : "null"));
  const start = `const { StandIn } = ${load(`${__dirname}/node_stand_in.cjs`)};
globalThis.__loading__?.(true);
const standIn = new StandIn(${trusted}, ${other}, ${quoted(told)});
globalThis.__loading__?.(false);
if (standIn.lacking.length) try { standIn.borrow(${own}); } catch { standIn.borrow(null); }
const { all } = standIn;`;
  if (isModule(file)) {
    const named = exported.map((each, at) => `const _${at} = all.${each}; export { _${at} as ${each} };`);
    return [start, "export default standIn.whole();", ...named].join("\n");
  }
  // An ES module that imports this one finds its names by reading it.
  const named = exported.map((each) => `exports.${each} = all.${each};`);
  return [start, ...named, "module.exports = standIn.whole();"].join("\n");
}

function placeStandIn(setup, order, suite, target, other) {
  if (path.isAbsolute(setup.module)) {
    const file = suite + setup.module;
    // Its own module gets a copy of the whole suite, since what it imports may import it in turn.
    const own = order.may_borrow && fs.existsSync(file) && `${suite}-own${setup.module}`;
    if (own) write(`${suite}-own`, setup.suite, setup.packages);
    return put(file, standIn(file, [target, other, own], setup, order));
  }
  // The nearest node_modules is the first that is searched, and the real one must not be written to.
  const folder = path.join(suite + setup.folder, "node_modules");
  if (fs.existsSync(folder)) {
    const real = fs.realpathSync(folder);
    fs.unlinkSync(folder);
    fs.mkdirSync(folder);
    const others = fs.readdirSync(real).filter((name) => name !== setup.module.split("/")[0]);
    for (const name of others) fs.symlinkSync(path.join(real, name), path.join(folder, name));
  }
  const main = isModule(target) ? "index.mjs" : "index.cjs";
  put(path.join(folder, setup.module, "package.json"), quoted({ main }));
  put(path.join(folder, setup.module, main), standIn(main, [target, other, null], setup, order));
}

function run(setup, order, place) {
  const [trusted, suite] = [`${place}/trusted`, `${place}/suite`];
  write(trusted, { ...setup.trusted, ...order.files }, setup.packages);
  write(suite, setup.suite, setup.packages);
  const [target, other] = [trusted + setup.path, order.other && `${place}/other${order.other.path}`];
  if (other) write(`${place}/other`, order.other.files, setup.packages);
  if (setup.module) placeStandIn(setup, order, suite, target, other);
  const candidate = other ? `${other}:${order.other.function}` : `${target}:${setup.function}`;
  const flags = ["--require", `${__dirname}/node_marks.cjs`, "--test-reporter", `${__dirname}/node_reporter.cjs`];
  if (order.skipped.length) {
    const names = order.skipped.map((name) => name.replace(/[^\w ]/g, (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, "0")}`));
    flags.push(`--test-name-pattern=^(?!(${names.join("|")})$)`);
  }
  for (const file of setup.tests) {
    const name = path.relative(setup.folder, file);
    const complaints = fs.openSync(`${place}/complaints`, "w");
    reply({ started: name });
    const { status, error } = spawnSync(process.execPath, [...flags, suite + file], {
      cwd: suite + setup.start,
      env: { ...process.env, ORACLE_CANDIDATE: candidate, ORACLE_TEST_FILE: name },
      stdio: ["ignore", "ignore", complaints, replies],
    });
    fs.closeSync(complaints);
    if (status !== 0) {
      const said = fs.readFileSync(`${place}/complaints`, "utf8").slice(0, 100000);
      const cause = error?.message ?? /^\w*Error\b.*/m.exec(said)?.[0] ?? said.trim().slice(-500);
      reply({ ended: [name, cause] });
    }
  }
}

const incoming = lines();
const setup = JSON.parse(incoming.next().value);
const place = path.resolve("run");
reply({ ready: null });
for (const line of incoming) {
  run(setup, JSON.parse(line), place);
  fs.rmSync(place, { recursive: true, force: true });
  reply({ done: null });
}
