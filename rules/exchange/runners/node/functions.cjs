// The operators and functions of expressions, on values that are known. What cannot be done is a RangeError.
"use strict";
const { matches } = require("./answers.cjs");
const { Day, Fraction } = require("./numbers.cjs");

function whole(value, largest = 1e7) {
  if (value.bottom !== 1n || value.size().top > largest)
    throw new RangeError(`a whole number of up to ${largest} is needed`);
  return Number(value.top);
}

function power(base, exponent) {
  const bits = Math.max(base.size().top.toString(2).length, base.bottom.toString(2).length);
  return base.power(whole(exponent, Math.floor(10000 / bits)));
}

function extreme(items, sign) {
  if (!items.length) throw new RangeError("the list is empty");
  return items.reduce((best, item) => (item.compare(best) === sign ? item : best));
}

module.exports = {
  "+": (left, right) => (typeof left === "string" ? left + right : left.plus(right)),
  "-": (left, right) => left.minus(right),
  "*": (left, right) => left.times(right),
  "/": (left, right) => left.over(right),
  "//": (left, right) => left.over(right).floor(),
  "%": (left, right) => left.minus(right.times(left.over(right).floor())),
  "**": power,
  sum: (items) => items.reduce((total, item) => total.plus(item), new Fraction(0)),
  min: (items) => extreme(items, -1),
  max: (items) => extreme(items, 1),
  len: (items) => new Fraction([...items].length),
  abs: (value) => value.size(),
  round: (value, places) => value.round(places ? whole(places, 400) : 0),
  floor: (value) => value.floor(),
  ceil: (value) => value.negated().floor().negated(),
  lower: (text) => text.toLowerCase(),
  starts_with: (text, start) => text.startsWith(start),
  matches,
  date: (...parts) => (parts.length > 1 ? new Day(...parts.map((part) => whole(part))) : Day.read(parts[0])),
  days_between: (start, end) => new Fraction(end.number - start.number),
  months_between: (start, end) => new Fraction(start.periodsTo(end, 1)),
  years_between: (start, end) => new Fraction(start.periodsTo(end, 12)),
  add_days: (start, count) => start.daysOn(whole(count)),
  add_months: (start, count) => start.monthsOn(whole(count)),
  add_years: (start, count) => start.monthsOn(12 * whole(count)),
};
