// Values, and when two are the same. An unknown input is null, and a group is a Map.
"use strict";
const { Day, Fraction, tenTo } = require("./numbers.cjs");

// As answers, unknown and none are definite values, unlike an unknown input, which is missing information.
const [NONE, UNKNOWN_ANSWER, NONE_ANSWER] = ["none", "the answer unknown", "the answer none"].map(Symbol.for);
const isState = (value) => typeof value === "symbol";
const isNumber = (value) => value instanceof Fraction;
const larger = (left, right) => (left.compare(right) >= 0 ? left : right);
const mapped = (entries, change) => new Map([...entries].map(([name, inner]) => [name, change(inner, name)]));

function decode(data) {
  if (typeof data === "number") return new Fraction(data);
  if (data === null || typeof data !== "object") return data;
  if (Array.isArray(data)) return data.map(decode);
  if ("$number" in data || "$integer" in data) return Fraction.read(data.$number ?? data.$integer);
  if ("$date" in data) return Day.read(data.$date);
  return "$state" in data ? Symbol.for(data.$state) : mapped(Object.entries(data), decode);
}

function readField(data) {
  const field = {
    ...data,
    of: data.of && readField(data.of),
    fields: mapped(Object.entries(data.fields ?? {}), readField),
  };
  for (const key of ["min", "max", "tolerance", "relative_tolerance"]) field[key] = decode(data[key]);
  return field;
}

function leeway(value, field, fromFloat) {
  const allowed = field.tolerance ?? (field.relative_tolerance ?? new Fraction(0)).times(value.size());
  return fromFloat ? larger(allowed, value.size().times(tenTo(-14))) : allowed;
}

// -1, 0 or 1, where 0 means the same within the field's rounding and tolerance.
function compareNumbers(actual, wanted, field, fromFloat) {
  if (fromFloat) [actual, wanted] = [actual.significant(), wanted.significant()];
  if (field.places !== undefined) [actual, wanted] = [actual.round(field.places), wanted.round(field.places)];
  const allowed = leeway(larger(actual.size(), wanted.size()), field, false);
  return actual.minus(wanted).size().compare(allowed) <= 0 ? 0 : actual.compare(wanted);
}

// Text is ordered by code point, as UTF-8 is.
function order(left, right) {
  return left.compare?.(right) ?? Buffer.compare(Buffer.from(String(left)), Buffer.from(String(right)));
}

// Null where an unknown input leaves it open.
function same(left, right, field, fromFloat) {
  const sides = [left, right];
  if (sides.includes(UNKNOWN_ANSWER)) return sides.every((side) => side === null || side === UNKNOWN_ANSWER);
  if (sides.includes(null)) return null;
  if (sides.some(isState)) return sides.every(isState);
  let parts;
  if (sides.every(Array.isArray)) {
    if (left.length !== right.length) return false;
    parts = left.map((item, at) => same(item, right[at], field?.of, fromFloat));
  } else if (sides.every((side) => side instanceof Map)) {
    const shared = [...left.keys()].filter((name) => right.has(name));
    parts = shared.map((name) => same(left.get(name), right.get(name), field?.fields.get(name), fromFloat));
  } else if (field?.type === "number" && sides.every(isNumber)) {
    return compareNumbers(left, right, field, fromFloat) === 0;
  } else {
    return left.constructor === right.constructor && order(left, right) === 0;
  }
  return parts.includes(false) ? false : parts.includes(null) ? null : true;
}

// With `change(number, its field)` applied throughout.
function eachNumber(value, field, change) {
  if (Array.isArray(value)) return value.map((item) => eachNumber(item, field.of, change));
  if (value instanceof Map) return mapped(value, (inner, name) => eachNumber(inner, field.fields.get(name), change));
  return field.type === "number" && isNumber(value) ? change(value, field) : value;
}

function show(value) {
  if (value instanceof Map) return `{${[...value].map(([name, inner]) => `${name}: ${show(inner)}`).join(", ")}}`;
  if (Array.isArray(value)) return `[${value.map(show).join(", ")}]`;
  if (value === null || value === UNKNOWN_ANSWER) return "unknown";
  return isState(value) ? "none" : typeof value === "string" ? JSON.stringify(value) : String(value);
}

module.exports = {
  ...{ NONE, NONE_ANSWER, UNKNOWN_ANSWER, isNumber, isState },
  ...{ compareNumbers, decode, eachNumber, leeway, order, readField, same, show },
};
