"""Rules with planted faults, by which `compare` is tested and measured. Each fault is an edit of the right code."""

from dataclasses import dataclass
from textwrap import dedent

from rules.candidates.answers import request
from rules.candidates.session import Session
from rules.comparing.compare import compare
from tests.support.oracles import candidate_in, oracle_of


@dataclass(frozen=True)
class Rule:
    contract: str
    code: str
    suffix: str = "py"


@dataclass(frozen=True)
class Fault:
    right: str
    wrong: str
    decided_by: str = ""


STROKE = Rule(
    """
    inputs:
      age: {type: integer, min: 18, max: 110}
      female: {type: boolean}
      heart_failure: {type: boolean}
      hypertension: {type: boolean}
      diabetes: {type: boolean, may_be_unknown: true}
      stroke: {type: boolean}
      systolic: {type: integer, min: 60, max: 260}
      weight: {type: number, min: 30, max: 250, places: 1}
      height: {type: integer, min: 120, max: 220}
    outputs: {score: {type: integer}}
    """,
    """
    def rule(age, female, heart_failure, hypertension, diabetes, stroke, systolic, weight, height):
        bmi = weight * 10000 / height**2
        score = female + heart_failure + 2 * stroke + (diabetes is True)
        score += 2 if age >= 75 else 1 if age >= 65 else 0
        score += hypertension or systolic > 160
        score += (bmi >= 25) + (bmi >= 35)
        return score
    """,
)
RISK = Rule(
    STROKE.contract.replace("score: {type: integer}", "risk: {type: choice, choices: [low, medium, high]}"),
    STROKE.code.replace("return score", "return 'high' if score >= 5 else 'medium' if score >= 2 else 'low'"),
)
SCORE_AND_RISK = Rule(
    STROKE.contract.replace("{score:", "{treat: {type: boolean}, score:"),
    STROKE.code.replace("return score", "return {'score': score, 'treat': score >= 3}"),
)
SCREENING = Rule(
    """
    inputs:
      age: {type: integer, min: 0, max: 120}
      pack_years: {type: number, min: 0, max: 200, places: 1}
      smoker: {type: boolean}
      years_quit: {type: integer, min: 0, max: 80, may_be_none: true}
      asbestos: {type: boolean}
      frail: {type: boolean}
    outputs: {screen: {type: boolean}}
    """,
    """
    def rule(age, pack_years, smoker, years_quit, asbestos, frail):
        recent = smoker or (years_quit is not None and years_quit <= 15)
        exposed = (pack_years >= 20 and recent) or asbestos
        return age >= 50 and age <= 80 and exposed and not frail
    """,
)
TAX = Rule(
    """
    inputs:
      income: {type: number, min: 0, max: 1000000, places: 2}
      pension: {type: number, min: 0, max: 60000, places: 2}
      status: {type: choice, choices: [single, married, widowed]}
      age: {type: integer, min: 16, max: 110}
      blind: {type: boolean}
    outputs: {tax: {type: number, places: 2}}
    """,
    """
    ALLOWANCE = {"single": 12570, "married": 15000, "widowed": 13800}
    def rule(income, pension, status, age, blind):
        allowance = ALLOWANCE[status] + (2870 if blind else 0) + (1500 if age >= 67 else 0)
        taxable = max(income - pension - allowance, 0)
        tax = 0.2 * min(taxable, 37700) + 0.4 * max(min(taxable, 125140) - 37700, 0)
        return round(tax + 0.45 * max(taxable - 125140, 0), 2)
    """,
)
NET_PAY = Rule(
    TAX.contract.replace("{tax:", "{net: {type: number, places: 2}, tax:"),
    TAX.code.replace("return round(", "tax = round(") + "    return {'tax': tax, 'net': round(income - tax, 2)}\n",
)
LICENCE = Rule(
    """
    inputs:
      born: {type: date, min: 1930-01-01, max: 2025-12-31}
      applied: {type: date, min: 2000-01-01, max: 2030-12-31}
      points: {type: integer, min: 0, max: 30}
    accepts: born <= applied
    outputs: {allowed: {type: boolean}}
    """,
    """
    from datetime import date
    def rule(born, applied, points):
        age = applied.year - born.year - ((applied.month, applied.day) < (born.month, born.day))
        most = 12 if applied >= date(2014, 4, 6) else 9
        return age >= 18 and points < most
    """,
)
BASKET = Rule(
    """
    inputs:
      member: {type: boolean}
      lines:
        type: list
        max_length: 12
        of:
          type: group
          fields:
            kind: {type: choice, choices: [book, food, tool, toy]}
            price: {type: integer, min: 1, max: 5000}
            grams: {type: integer, min: 1, max: 50000}
    outputs: {postage: {type: integer}}
    """,
    """
    def rule(member, lines):
        postage = 0 if sum(line["price"] for line in lines) >= 3000 or member else 5
        postage += 20 * any(line["grams"] > 18000 and line["kind"] != "book" for line in lines)
        return postage + (3 if len(lines) > 6 else 0)
    """,
)
CODING = Rule(
    r"""
    inputs:
      code: {type: text, pattern: '[A-Za-z][0-9]{2}(\.[0-9]{1,2})?'}
      age: {type: integer, min: 0, max: 120}
    outputs: {counts: {type: boolean}}
    """,
    """
    def rule(code, age):
        code = code.upper()
        return age >= 17 and (code.startswith(("E10", "E11")) or code in ("O24.4", "R73.03"))
    """,
)
FARES = Rule(
    """
    inputs:
      zone: {type: choice, choices: [a, b, c, d, e, f]}
      age: {type: integer, min: 0, max: 110}
      peak: {type: boolean}
    outputs: {pence: {type: integer}}
    """,
    """
    const FARES = { a: 280, b: 340, c: 410, d: 500, e: 590, f: 720 };
    exports.rule = ({ zone, age, peak }) => {
      if (age < 5) return 0;
      const fare = FARES[zone] + (peak ? 60 : 0);
      return age < 16 || age >= 66 ? fare / 2 : fare;
    };
    """,
    "js",
)
DOSE = Rule(
    """
    inputs:
      patient:
        type: group
        fields:
          age: {type: integer, min: 18, max: 100}
          weight: {type: number, min: 35, max: 200}
          creatinine: {type: number, min: 0.3, max: 12}
          female: {type: boolean}
    outputs: {mg: {type: integer}}
    """,
    """
    def rule(patient):
        clearance = (140 - patient["age"]) * patient["weight"] / (72 * patient["creatinine"])
        clearance *= 0.85 if patient["female"] else 1
        if clearance < 15:
            raise ValueError("contraindicated")
        return 15 if clearance < 50 else 20
    """,
)


def _crowded(suffix, opening, line, needle, closing):
    """Ten inputs and sixty constants. The code gets one mapping, and gives the inputs names of its own."""
    inputs = "".join(f"  input_{at}: {{type: integer, min: 0, max: 5000}}\n" for at in range(10))
    steps = [line.format(at=at % 10, low=101 + 53 * at, points=3001 + 31 * at) for at in range(30)]
    code = "\n".join([opening, *steps[:14], needle, *steps[14:], closing])
    return Rule(f"inputs:\n{inputs}outputs: {{total: {{type: integer}}}}\n", code, suffix)


CROWDED = _crowded(
    "py",
    "def rule(given):\n    v, total = [given[name] for name in sorted(given)], 0",
    "    total += {points} * (v[{at}] > {low})",
    "    # needle",
    "    return total",
)
CROWDED_JS = _crowded(
    "js",
    "exports.rule = (given) => {\n  const v = Object.keys(given).sort().map((name) => given[name]);\n  let total = 0;",
    "  if (v[{at}] > {low}) total += {points};",
    "  // needle",
    "  return total;\n};",
)

AGE_65 = Fault("age >= 65", "age > 65", "age")
SYSTOLIC = Fault("systolic > 160", "systolic > 170", "systolic")
BMI_25, BMI_35 = Fault("bmi >= 25", "bmi >= 25.2"), Fault("bmi >= 35", "bmi >= 35.5")
AGE_50, AGE_80 = Fault("age >= 50", "age > 50", "age"), Fault("age <= 80", "age < 80", "age")
PACKS = Fault("pack_years >= 20", "pack_years > 20", "pack_years")
TOP_RATE, AGE_67 = Fault("0.45 *", "0.47 *"), Fault("age >= 67", "age > 67", "age")
HEAVY, TOTAL = Fault("> 18000", ">= 18000", "lines"), Fault(">= 3000", "> 3000", "lines")
CUT_OFF = Fault("applied >= date", "applied > date", "applied")

# Each entry is a rule and, for each other candidate, its faults. There should be one split for each fault.
PAIRS = {
    "score: off by one at an age": (STROKE, [AGE_65]),
    "score: two thresholds": (STROKE, [AGE_65, SYSTOLIC]),
    "score: two thresholds on one input": (STROKE, [AGE_65, Fault("age >= 75", "age > 75", "age")]),
    "score: two that cancel": (STROKE, [AGE_65, Fault("systolic > 160", "systolic >= 160", "systolic")]),
    "score: a computed threshold": (STROKE, [BMI_25]),
    "score: a computed tie": (STROKE, [Fault("bmi >= 25", "bmi > 25")]),
    "score: two computed thresholds": (STROKE, [BMI_25, BMI_35]),
    "score: one computed, one plain": (STROKE, [BMI_25, AGE_65]),
    "score: a wrong weight": (STROKE, [Fault("2 * stroke", "stroke", "stroke")]),
    "score: unknown taken as yes": (STROKE, [Fault("is True", "is not False", "diabetes")]),
    "score: a wrong weight and a threshold": (STROKE, [Fault("2 * stroke", "stroke", "stroke"), AGE_65]),
    "score: three candidates": (STROKE, [AGE_65], [SYSTOLIC]),
    "score: four candidates, a shared fault": (STROKE, [AGE_65], [AGE_65, SYSTOLIC], []),
    "score: two outputs": (SCORE_AND_RISK, [AGE_65]),
    "score: two outputs, computed": (SCORE_AND_RISK, [BMI_25]),
    "risk: a threshold behind a score": (RISK, [AGE_65]),
    "risk: two thresholds behind a score": (RISK, [AGE_65, SYSTOLIC]),
    "risk: a computed threshold behind a score": (RISK, [BMI_25]),
    "risk: a wrong weight behind a score": (RISK, [Fault("2 * stroke", "stroke", "stroke")]),
    "risk: a wrong cut-off of the score": (RISK, [Fault("score >= 5", "score > 5")]),
    "screening: through either branch": (SCREENING, [AGE_50]),
    "screening: two that both exclude": (SCREENING, [AGE_50, PACKS]),
    "screening: four": (SCREENING, [AGE_50, AGE_80, PACKS, Fault("<= 15", "< 15", "years_quit")]),
    "screening: a forgotten exclusion": (SCREENING, [Fault(" and not frail", "", "frail")]),
    "screening: a crash on none": (SCREENING, [Fault("years_quit is not None and ", "", "years_quit")]),
    "tax: a wrong rate": (TAX, [TOP_RATE]),
    "tax: a wrong middle rate": (TAX, [Fault("0.4 *", "0.41 *")]),
    "tax: a wrong allowance": (TAX, [Fault("13800", "13080", "status")]),
    "tax: an age": (TAX, [AGE_67]),
    "tax: a rate and an age": (TAX, [TOP_RATE, AGE_67]),
    "tax: an age inside a wrong rate": (TAX, [Fault("0.2 *", "0.21 *"), AGE_67]),
    "tax: a rate in two outputs": (NET_PAY, [TOP_RATE]),
    "tax: rounding": (TAX, [Fault("round(tax + ", "round(0.004 + tax + ")]),
    "dates: the birthday itself": (LICENCE, [Fault("day) < (born", "day) <= (born")]),
    "dates: years of 365 days": (LICENCE, [Fault("age >= 18", "(applied - born).days >= 18 * 365")]),
    "dates: the day a rule starts": (LICENCE, [CUT_OFF]),
    "dates: both": (LICENCE, [CUT_OFF, Fault("day) < (born", "day) <= (born")]),
    "lists: one item": (BASKET, [HEAVY]),
    "lists: a total": (BASKET, [TOTAL]),
    "lists: the length": (BASKET, [Fault("> 6", "> 7", "lines")]),
    "lists: an item and a total": (BASKET, [HEAVY, TOTAL]),
    "text: case": (CODING, [Fault("code.upper()", "code", "code")]),
    "text: a missing code": (CODING, [Fault(', "R73.03"', ",", "code")]),
    "text: an age": (CODING, [Fault("age >= 17", "age > 17", "age")]),
    "text: a missing code and an age": (CODING, [Fault(', "R73.03"', ",", "code"), Fault(">= 17", "> 17", "age")]),
    "table: two entries": (FARES, [Fault("340", "360", "zone"), Fault("590", "690", "zone")]),
    "table: two ages": (FARES, [Fault("< 16", "<= 16", "age"), Fault(">= 66", ">= 65", "age")]),
    "formula: a threshold": (DOSE, [Fault("< 50", "< 50.5", "patient")]),
    "formula: a threshold and a refusal": (DOSE, [Fault("< 50", "< 51", "patient"), Fault("< 15", "< 14", "patient")]),
    "three exact values": (CROWDED, [Fault("# needle", "total += v[1] == 4177 and v[4] == 12 and v[8] == 977")]),
    "three exact values, JavaScript": (
        CROWDED_JS,
        [Fault("// needle", "if (v[0] === 4177 && v[9] === 260 && v[3] === 977) total += 1;")],
    ),
    "equivalent: score": (STROKE, []),
    "equivalent: tax": (TAX, []),
    "equivalent: lists": (BASKET, []),
    "equivalent: ten inputs, sixty constants": (CROWDED, []),
}


def edited(rule, faults):
    code = dedent(rule.code)
    for fault in faults:
        assert fault.right in code
        code = code.replace(fault.right, fault.wrong, 1)
    return code


def compared(folder, rule, *versions, **options):
    """The right code, and a candidate for each list of faults."""
    candidates = [
        candidate_in(folder, edited(rule, faults), f"v{at}.{rule.suffix}:rule")
        for at, faults in enumerate([[], *versions])
    ]
    return compare(oracle_of(rule.contract), candidates, **options)


def faults_shown(folder, rule, faults, givens):
    """For each input, the faults that change the right code's answer there when planted alone."""
    contract = oracle_of(rule.contract).contract

    def answers(planted):
        with Session(candidate_in(folder, edited(rule, planted), f"alone.{rule.suffix}:rule"), contract) as session:
            return [(each.kind, each.outputs) for each in session.ask([request(contract.inputs, g) for g in givens])]

    right, alone = answers([]), {fault: answers([fault]) for fault in faults}
    return [[fault for fault in faults if alone[fault][at] != right[at]] for at in range(len(givens))]
