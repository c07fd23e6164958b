// Hosts a JavaScript candidate. The protocol is described in process.py.
"use strict";
const fs = require("node:fs");
const { pathToFileURL } = require("node:url");

const [requests, replies] = process.argv.slice(2).map(Number);
const { parse, stringify } = JSON;
const { keys } = Object;
const exit = process.exit.bind(process);

class Unsendable extends Error {}

function* lines() {
  const chunk = Buffer.alloc(1 << 16);
  let pending = [];
  for (let size; (size = fs.readSync(requests, chunk)) > 0; ) {
    let rest = chunk.subarray(0, size);
    for (let end; (end = rest.indexOf(10)) >= 0; rest = rest.subarray(end + 1)) {
      yield Buffer.concat([...pending, rest.subarray(0, end)]).toString();
      pending = [];
    }
    pending.push(Buffer.from(rest));
  }
}

function reply(message) {
  const line = stringify(message) + "\n";
  let sent = fs.writeSync(replies, line);
  if (sent === Buffer.byteLength(line)) return;
  for (const bytes = Buffer.from(line); sent < bytes.length; ) sent += fs.writeSync(replies, bytes, sent);
}

function decode(_key, value) {
  if (value === null || typeof value !== "object") return value;
  if ("$number" in value) return Number(value.$number);
  if ("$integer" in value) return BigInt(value.$integer);
  return value.$date ?? value;
}

// What `decode` gives as a reviver, in a fraction of the time.
function decoded(value) {
  if (value === null || typeof value !== "object") return value;
  for (const key of keys(value)) if (typeof value[key] === "object") value[key] = decoded(value[key]);
  return decode("", value);
}

function encode(value) {
  if (value === null || typeof value === "boolean" || typeof value === "string") return value;
  if (Number.isFinite(value)) return { $float: value };
  if (typeof value === "bigint") return { $number: String(value) };
  if (typeof value !== "object") throw new Unsendable(typeof value === "function" ? "a function" : String(value));
  if (value instanceof Date) {
    if (value.getTime() % 86400000 !== 0) throw new Unsendable("a Date that is not at midnight UTC");
    return { $date: value.toISOString().slice(0, 10) };
  }
  if (Array.isArray(value)) return Array.from(value, encode);
  if (value instanceof Set) throw new Unsendable("a Set");
  const entries = value instanceof Map ? [...value] : Object.entries(value);
  return Object.fromEntries(entries.map(([name, inner]) => [name, encode(inner)]));
}

// The text of each parameter. JavaScript offers no reflection, so it is read from the function's source.
function parameters(candidate) {
  const commentsAndStrings = /\/\*[^]*?\*\/|\/\/.*|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|`(?:\\.|[^`\\])*`/g;
  const source = Function.prototype.toString.call(candidate).replace(commentsAndStrings, " ");
  if (source.includes("[native code]")) throw new Error("its parameter names cannot be read; wrap it in a plain function");
  const bare = /^(?:async\s+)?([\w$]+)\s*=>/.exec(source);
  if (bare) return [bare[1]];
  const found = [""];
  let depth = 0;
  for (const character of source.slice(source.indexOf("(") + 1)) {
    if ("([{".includes(character)) depth++;
    if (")]}".includes(character) && depth-- === 0) break;
    if (character === "," && depth === 0) found.push("");
    else found[found.length - 1] += character;
  }
  return found.map((text) => text.trim()).filter(Boolean);
}

function parameterNames(method) {
  return parameters(method).map((text) => (text.startsWith("{") ? "{}" : text.split("=")[0].trim()));
}

function bind(method, owner, inputs) {
  const written = parameters(method);
  const candidate = method.bind(owner);
  const names = parameterNames(method);
  if (names.length === 1 && !inputs.includes(names[0])) return (given) => candidate(given);
  const stray = names.find((name, index) => name !== "{}" && !inputs.includes(name) && !written[index].includes("="));
  if (stray) throw new Error(`its parameter ${stray} is not an input; the inputs are: ${inputs.join(", ")}`);
  return (given) => candidate(...names.map((name, index) => (name === "{}" && index === 0 ? given : given[name])));
}

async function load({ path, function: name, inputs }) {
  const module = await import(pathToFileURL(path));
  const main = module.default;
  const exported = { ...(typeof main === "function" && { [main.name]: main }), ...main, ...module };
  if (!Object.hasOwn(exported, name) || typeof exported[name] !== "function") {
    const functions = Object.keys(exported).filter((key) => typeof exported[key] === "function");
    throw new Error(`it exports no function named ${name}; it exports: ${functions.join(", ") || "none"}`);
  }
  return bind(exported[name], main?.[name] ? main : module, inputs);
}

function explain(error, path) {
  const stack = String(error?.stack ?? "");
  const spelling = [path, pathToFileURL(path).href].find((text) => stack.includes(text + ":"));
  const line = spelling && parseInt(stack.split(spelling + ":")[1]);
  const cause = (error?.name === "Error" && !line ? error.message : String(error)).slice(0, 1000);
  return line ? `line ${line}: ${cause}` : cause;
}

function isRefusal(error, refusals) {
  // V8 reports its own limits as RangeError, but running out of stack or memory is a crash.
  const exhausted = /^(Maximum call stack|Array buffer allocation failed|Invalid (string|array|typed array) length)/;
  if (!(error instanceof Object) || exhausted.test(error.message)) return false;
  for (let kind = error; kind; kind = Object.getPrototypeOf(kind)) {
    if (refusals.includes(kind.constructor?.name)) return true;
  }
  return refusals.includes(error.name);
}

function returned(value) {
  try {
    return { value: encode(value) };
  } catch (error) {
    return { invalid: `it returned ${error instanceof Unsendable ? error.message : "a value that cannot be written"}` };
  }
}

// A promise only where the candidate gives one, since waiting costs more than most rules do.
function answer(call, given, setup) {
  const thrown = (error) => ({ [isRefusal(error, setup.refusals) ? "refused" : "error"]: explain(error, setup.path) });
  try {
    const value = call(given);
    return typeof value?.then === "function" ? Promise.resolve(value).then(returned, thrown) : returned(value);
  } catch (error) {
    return thrown(error);
  }
}

async function main() {
  const incoming = lines();
  const setup = parse(incoming.next().value);
  let call;
  try {
    call = await load(setup);
  } catch (error) {
    return reply({ error: explain(error, setup.path) });
  }
  reply({ ready: `Node ${process.versions.node}` });
  for (const line of incoming) {
    const isTagged = line.includes('"$');
    for (const given of parse(line)) {
      const message = answer(call, isTagged ? decoded(given) : given, setup);
      reply(message instanceof Promise ? await message : message);
    }
  }
}

if (require.main === module) main().then(() => exit(0));
else module.exports = { load, answer, decode, encode, lines, parameterNames, reply };
