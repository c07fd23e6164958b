// A candidate's reply, read against the contract's outputs. Every number in a reply is tagged.
"use strict";
const { Day, Fraction } = require("./numbers.cjs");
const { NONE_ANSWER, UNKNOWN_ANSWER, compareNumbers, isNumber, same, show } = require("./values.cjs");

const NUMERAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d{1,3})?$/i;
const isObject = (raw) => raw !== null && typeof raw === "object" && !Array.isArray(raw);
const isMapping = (raw) => isObject(raw) && !Object.keys(raw).some((key) => key.startsWith("$"));
const described = (raw) => JSON.stringify(raw).replace(/\{"\$\w+":"?([^"{}]*)"?\}/g, "$1");
const matches = (text, pattern) => new RegExp(`^(?:${pattern})$`, "u").test(text);

// `kind` is outputs, refused, invalid, error, timeout or unstable.
class Answer {
  constructor(kind, message = "", outputs = null, fromFloat = false) {
    Object.assign(this, { kind, message, outputs, fromFloat });
  }

  isLike(other, outputs) {
    if (this.kind !== "outputs" || other.kind !== "outputs") return this.kind === other.kind;
    return Boolean(same(this.outputs, other.outputs, outputs, this.fromFloat || other.fromFloat));
  }

  toString() {
    return this.kind === "outputs" ? show(this.outputs) : `${this.kind} (${this.message})`;
  }
}

function readAnswer(outputs, reply) {
  const [[kind, content]] = Object.entries(reply);
  if (kind !== "value") return new Answer(kind, String(content).slice(0, 1000));
  const reader = new Reader();
  try {
    const values = reader.group(outputs.fields, asMapping(outputs.fields, content));
    return new Answer("outputs", "", values, reader.fromFloat);
  } catch (error) {
    return new Answer("invalid", error.message.slice(0, 1000));
  }
}

// The only required output may be returned bare.
function asMapping(fields, content) {
  const required = [...fields.keys()].filter((name) => !fields.get(name).optional);
  if (required.length === 1) {
    const [name] = required;
    const inner = fields.get(name).fields;
    const holdsIt =
      isMapping(content) && Object.hasOwn(content, name) && (!inner.has(name) || isMapping(content[name]));
    if (!isMapping(content) || (inner.size && !holdsIt)) return { [name]: content };
  }
  if (!isMapping(content))
    throw new Error(`it returned ${described(content)}, not a mapping of ${required.join(", ")}`);
  return content;
}

function readNumber(text) {
  const value = NUMERAL.test(text.trim()) && text.length <= 400 && Fraction.read(text.trim());
  if (!value || String(value).length > 400) throw new Error(`${text} is not a number of up to 400 digits`);
  return value;
}

class Reader {
  fromFloat = false;

  group(fields, mapping) {
    const [raw, values] = [new Map(Object.entries(mapping)), new Map()];
    for (const name of raw.keys()) if (!fields.has(name)) throw new Error(`${JSON.stringify(name)} is not an output`);
    for (const [name, field] of fields) {
      const hasStates = field.may_be_unknown || field.may_be_none;
      if (field.optional && (!raw.has(name) || (raw.get(name) === null && !hasStates))) continue;
      if (!raw.has(name)) throw new Error(`${name} is left out`);
      try {
        values.set(name, this.value(field, raw.get(name)));
      } catch (error) {
        throw new Error(`${name}: ${error.message}`);
      }
    }
    return values;
  }

  value(field, raw) {
    const { may_be_unknown: unknown, may_be_none: none } = field;
    if (raw === null && (unknown || none)) return unknown ? UNKNOWN_ANSWER : NONE_ANSWER;
    if (raw === "none" && unknown && none) return NONE_ANSWER;
    const value = raw === null ? undefined : this.typed(field, raw);
    if (value === undefined) throw new Error(`it returned ${described(raw)}, which is not of type ${field.type}`);
    if (!isAllowed(field, value)) throw new Error(`${show(value)} lies outside the contract`);
    return value;
  }

  typed(field, raw) {
    const { type } = field;
    if (typeof raw === { boolean: "boolean", text: "string", choice: "string" }[type]) return raw;
    if (type === "date" && typeof (raw.$date ?? raw) === "string") return Day.read((raw.$date ?? raw).trim());
    if (type === "list" && Array.isArray(raw)) return raw.map((item) => this.value(field.of, item));
    if (type === "group" && isMapping(raw)) return this.group(field.fields, raw);
    if (type !== "integer" && type !== "number") return undefined;
    if (raw.$number !== undefined) return readNumber(raw.$number);
    if (raw.$fraction) return readNumber(raw.$fraction[0].$number).over(readNumber(raw.$fraction[1].$number));
    if (raw.$float === undefined) return undefined;
    // A host's own tag may hold one that was added to its numeral.
    const value = readNumber(String(raw.$float.$float ?? raw.$float.$number ?? raw.$float));
    if (type === "integer" && value.bottom === 1n) return value;
    this.fromFloat = true;
    return value.significant();
  }
}

function isAllowed(field, value) {
  if (Array.isArray(value))
    return value.length >= (field.min_length ?? 0) && value.length <= (field.max_length ?? 10000);
  if (typeof value === "string") {
    if ([...value].length > 100000 || /[\0\p{Surrogate}]/u.test(value)) return false;
    return (field.choices?.includes(value) ?? true) && (field.pattern === undefined || matches(value, field.pattern));
  }
  if (field.type === "integer" && value.bottom !== 1n) return false;
  // A number that only rounding or tolerance puts outside its range is inside it.
  const isAt = (edge) => edge && isNumber(value) && compareNumbers(value, edge, field, false) === 0;
  if (isAt(field.min) || isAt(field.max)) return true;
  return !(field.min?.compare(value) > 0) && !(field.max?.compare(value) < 0);
}

module.exports = { Answer, matches, readAnswer };
