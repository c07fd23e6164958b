// Exact fractions, and days of the calendar.
"use strict";

const size = (whole) => (whole < 0n ? -whole : whole);
const sign = (left, right) => (left > right) - (left < right);

class Fraction {
  constructor(top, bottom = 1n) {
    if (bottom === 0n) throw new RangeError("division by zero");
    let [divisor, rest] = [size(BigInt(top)), size(bottom)];
    while (rest) [divisor, rest] = [rest, divisor % rest];
    if (bottom < 0n) divisor = -divisor;
    this.top = BigInt(top) / divisor;
    this.bottom = bottom / divisor;
  }

  // From a numeral, or from two with a slash between them.
  static read(text) {
    if (text.includes("/")) return new Fraction(...text.split("/").map(BigInt));
    const [, whole, decimals = "", exponent = "0"] = /^([+-]?\d*)(?:\.(\d*))?(?:e(.+))?$/i.exec(text);
    return new Fraction(BigInt(whole + decimals)).times(tenTo(Number(exponent) - decimals.length));
  }

  plus(other) {
    return new Fraction(this.top * other.bottom + other.top * this.bottom, this.bottom * other.bottom);
  }

  minus(other) {
    return this.plus(other.negated());
  }

  times(other) {
    return new Fraction(this.top * other.top, this.bottom * other.bottom);
  }

  over(other) {
    return new Fraction(this.top * other.bottom, this.bottom * other.top);
  }

  power(exponent) {
    const [top, bottom] = exponent < 0 ? [this.bottom, this.top] : [this.top, this.bottom];
    return new Fraction(top ** BigInt(Math.abs(exponent)), bottom ** BigInt(Math.abs(exponent)));
  }

  negated() {
    return new Fraction(-this.top, this.bottom);
  }

  size() {
    return new Fraction(size(this.top), this.bottom);
  }

  floor() {
    return new Fraction(this.top / this.bottom - BigInt(this.top % this.bottom < 0n));
  }

  compare(other) {
    return sign(this.top * other.bottom, other.top * this.bottom);
  }

  // Halves go away from zero, or with `toEven` to the even digit.
  round(places, toEven = false) {
    const { top, bottom } = this.size().times(tenTo(places));
    const [whole, half] = [top / bottom, sign(2n * (top % bottom), bottom)];
    const rounded = whole + BigInt(half > 0 || (half === 0 && (!toEven || whole % 2n === 1n)));
    return new Fraction(this.top < 0n ? -rounded : rounded).times(tenTo(-places));
  }

  // By default, the 15 digits that a binary float can be trusted with.
  significant(digits = 15) {
    const guess = String(size(this.top)).length - String(this.bottom).length;
    return this.round(digits - guess - (this.size().compare(tenTo(guess)) >= 0), true);
  }

  toString() {
    let [scaled, places] = [this.bottom === 1n ? this : this.significant(40), 0];
    for (; scaled.bottom !== 1n; places++) scaled = scaled.times(tenTo(1));
    const digits = String(size(scaled.top)).padStart(places + 1, "0");
    return (this.top < 0n ? "-" : "") + (places ? `${digits.slice(0, -places)}.${digits.slice(-places)}` : digits);
  }
}

const tenTo = (exponent) => new Fraction(10).power(exponent);

// Date.UTC would take the years 0 to 99 for 1900 to 1999.
function midnight(year, month, day) {
  return new Date(new Date(0).setUTCFullYear(year, month - 1, day));
}

class Day {
  constructor(year, month, day) {
    const moment = midnight(year, month, day);
    if (!(year >= 1 && year <= 9999) || moment.getUTCMonth() !== month - 1 || moment.getUTCFullYear() !== year) {
      throw new RangeError("there is no such day in the calendar");
    }
    Object.assign(this, { year, month, day, number: moment.getTime() / 86400000 });
  }

  static read(text) {
    if (!/^\d{4}-\d\d-\d\d$/.test(text)) throw new RangeError(`${text} is not a date such as 2026-03-31`);
    return new Day(...text.split("-").map(Number));
  }

  daysOn(count) {
    const moment = midnight(this.year, this.month, this.day + count);
    return new Day(moment.getUTCFullYear(), moment.getUTCMonth() + 1, moment.getUTCDate());
  }

  // It stops at the month's end.
  monthsOn(count) {
    const months = 12 * this.year + this.month - 1 + count;
    const [year, month] = [Math.floor(months / 12), (months % 12) + 1];
    return new Day(year, month, Math.min(this.day, midnight(year, month + 1, 0).getUTCDate()));
  }

  // How many whole periods of so many months lie between them.
  periodsTo(end, months) {
    if (end.number < this.number) return -end.periodsTo(this, months);
    const count = 12 * (end.year - this.year) + end.month - this.month;
    return Math.floor((count - (this.monthsOn(count).number > end.number)) / months);
  }

  compare(other) {
    return sign(this.number, other.number);
  }

  toString() {
    return new Date(this.number * 86400000).toISOString().slice(0, 10);
  }
}

module.exports = { Day, Fraction, tenTo };
