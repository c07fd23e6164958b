// An expression's tree, evaluated with three-valued logic. A node is an array that starts with its kind.
// A RangeError, such as for a division by zero, is the oracle's fault.
"use strict";
const FUNCTIONS = require("./functions.cjs");
const { NONE, NONE_ANSWER, UNKNOWN_ANSWER, isNumber, isState } = require("./values.cjs");
const { compareNumbers, decode, eachNumber, leeway, order, readField, same, show } = require("./values.cjs");

const SIGNS = { "<": [-1], "<=": [-1, 0], ">": [1], ">=": [0, 1] };

// The candidate answered unknown or none where the record orders or calculates.
class UnusableAnswer extends Error {}
// The record speaks of an optional output that the candidate left out.
class OutputNotGiven extends Error {}

function areKnown(values) {
  const state = values.find(isState);
  if (state === NONE) throw new RangeError("it uses a value that is none");
  if (state) throw new UnusableAnswer(`the record cannot use ${state.description}`);
  return !values.includes(null);
}

function entry(values, name) {
  if (!values.has(name)) throw new OutputNotGiven(name);
  return values.get(name);
}

function row(rows, key) {
  const found = rows.find(([written]) => same(decode(written), key, null, false));
  if (!found) throw new RangeError(`the table has no row for ${show(key)}`);
  return decode(found[1]);
}

const negated = (value) => (typeof value === "boolean" ? !value : value);
const truth = (value) => (value === NONE ? areKnown([value]) : value);

// `or` where true is decisive, `and` where false is. An unknown answer decides nothing, and is never true.
function combined(truths, decisive) {
  if (truths.includes(decisive)) return decisive;
  const answer = truths.find(isState);
  return truths.includes(null) && (decisive || !answer) ? null : (answer ?? !decisive);
}

class Evaluation {
  constructor(values, fromFloat) {
    Object.assign(this, { values, fromFloat });
  }

  of([kind, ...parts]) {
    return this[kind](...parts);
  }

  given(name, value) {
    return new Evaluation(new Map(this.values).set(name, value), this.fromFloat);
  }

  // The result is unknown where any operand is.
  strictly(run, operands) {
    const values = this.Items(operands);
    return areKnown(values) ? run(...values) : null;
  }

  Literal(value) {
    return decode(value);
  }

  Name(name) {
    return entry(this.values, name);
  }

  Member(group, name) {
    return this.strictly((held) => entry(held, name), [group]);
  }

  Lookup(_table, key, rows) {
    return this.strictly((value) => row(rows, value), [key]);
  }

  Items(items) {
    return items.map((item) => this.of(item));
  }

  Not(operand) {
    return negated(truth(this.of(operand)));
  }

  Negative(operand) {
    return this.strictly((value) => value.negated(), [operand]);
  }

  // An optional output that is not given must not hide what the other operands settle.
  Logic(sign, operands) {
    const [decisive, truths] = [sign === "or", []];
    let missing;
    for (const operand of operands) {
      try {
        truths.push(truth(this.of(operand)));
      } catch (error) {
        if (!(error instanceof OutputNotGiven)) throw error;
        missing = error;
      }
      if (truths.includes(decisive)) return decisive;
    }
    if (missing) throw missing;
    return combined(truths, decisive);
  }

  Arithmetic(sign, left, right) {
    return this.strictly(FUNCTIONS[sign], [left, right]);
  }

  Compare(sign, left, right, measured, inexact) {
    const opposite = { "!=": "==", "not in": "in" }[sign];
    if (opposite) return negated(this.Compare(opposite, left, right, measured, inexact));
    const [sides, measure] = [this.Items([left, right]), measured && readField(measured)];
    const [first, second] = sides;
    if (sign === "in" && Array.isArray(second)) {
      return combined(
        second.map((held) => same(first, held, measure, this.fromFloat)),
        true,
      );
    }
    if (sign !== "==" && !areKnown(sides)) return null;
    if (sign === "in") return second.includes(first);
    if (measure && sides.every(isNumber)) {
      return (SIGNS[sign] ?? [0]).includes(this.orderWithin(sides, [left, right], measure, inexact));
    }
    return sign === "==" ? same(first, second, measure, this.fromFloat) : SIGNS[sign].includes(order(first, second));
  }

  // The sides are the same if some answer within an output's tolerance would make them so.
  orderWithin(sides, nodes, measure, inexact) {
    const found = compareNumbers(...sides, measure, this.fromFloat);
    const untolerant = { ...measure, tolerance: undefined, relative_tolerance: undefined };
    for (const [name, output] of found ? inexact : []) {
      for (const move of ["plus", "minus"]) {
        const nudge = (value, field) => value[move](leeway(value, field, this.fromFloat));
        try {
          const near = this.given(name, eachNumber(this.values.get(name) ?? null, readField(output), nudge)).Items(
            nodes,
          );
          if (near.every(isNumber) && compareNumbers(...near, untolerant, this.fromFloat) !== found) return 0;
        } catch (error) {
          if (!(error instanceof RangeError || error instanceof UnusableAnswer)) throw error;
        }
      }
    }
    return found;
  }

  IsState(operand, state, isNegated) {
    return (
      (state === "unknown" ? [null, UNKNOWN_ANSWER] : [NONE, NONE_ANSWER]).includes(this.of(operand)) !== isNegated
    );
  }

  Conditional(condition, then, otherwise) {
    return this.strictly((holds) => this.of(holds ? then : otherwise), [condition]);
  }

  Call(name, operands) {
    if (name === "all" || name === "any")
      return this.strictly((all) => combined(all.map(truth), name === "any"), operands);
    if (!["sum", "min", "max"].includes(name)) return this.strictly(FUNCTIONS[name], operands);
    return this.strictly((items) => (areKnown(items) ? FUNCTIONS[name](items) : null), operands);
  }

  // Unknown if nobody knows whether some item belongs.
  Comprehension(element, [loop, ...deeper]) {
    if (!loop) return [this.of(element)];
    const [, variable, over, condition] = loop;
    const [items, results] = [this.of(over), []];
    if (!areKnown([items])) return null;
    for (const item of items) {
      const inner = this.given(variable, item);
      const more = inner.strictly(
        (kept) => (kept ? inner.Comprehension(element, deeper) : []),
        [condition ?? ["Literal", true]],
      );
      if (more === null) return null;
      results.push(...more);
    }
    return results;
  }
}

module.exports = { Evaluation, OutputNotGiven, UnusableAnswer };
