"""Rules to plant mistakes in, and ways to read the audit."""

from textwrap import dedent

from rules.audit.mistakes import audit_mistakes
from rules.candidates.candidate import Options, find_candidate
from tests.support.dmn import decision, input_data, model, table

BENEFIT = """
    sources: {policy: policy.md}
    inputs:
      age: {type: integer, min: 0, max: 120, unit: years}
      income: {type: number, min: 0, max: 100000, places: 2, label: Yearly income}
      region: {type: choice, choices: [north, south]}
      code: {type: text, pattern: '[A-Za-z][0-9]', label: Diagnosis code}
      veteran: {type: boolean, may_be_unknown: true}
    outputs:
      amount: {type: number, places: 2}
"""
POLICY = "People aged 18 to 80 may claim. The amount is capped."
PYTHON = {
    "rule.py": """
        from tables import LIMITS, CODES

        OLDEST = 80

        def is_of_age(years):
            return years >= 18 and years <= OLDEST

        def unused(age):
            return age > 999

        def rule(age, income, region, code, veteran):
            if not is_of_age(age) or code in CODES:
                return 0
            if veteran is None:
                return 5
            limit = LIMITS[region]
            if income > limit:
                return 0
            return min(round((limit - income) * 0.15, 2), 900)
    """,
    "tables.py": """
        LIMITS = {"north": 21000, "south": 24000}
        CODES = {"A1", "B2"}
    """,
}
JAVASCRIPT = {
    "rule.mjs": """
        import { LIMITS, CODES } from "./lib/tables.cjs";
        const OLDEST = 80;
        const isOfAge = (years) => years >= 18 && years <= OLDEST
        export const unused = (age) => age > 999

        export async function rule({ age, income, region, code, veteran }) {
          if (!isOfAge(age) || CODES.includes(code)) return 0;
          if (veteran === null) return 5;
          const limit = LIMITS[region];
          if (income > limit) return 0;
          return Math.min(Math.round((limit - income) * 15) / 100, 900); // “rounded” ≥ here
        }
    """,
    "lib/tables.cjs": """
        /* é */ const LIMITS = { north: 21000, south: 24000 };
        const CODES = ["A1", "B2"];
        module.exports = { LIMITS, CODES };
    """,
}
DMN = {
    "rule.dmn": model(
        *map(input_data, ("age", "income", "region", "code", "veteran")),
        decision("limit", 'if region = "north" then 21000 else 24000', ["region"]),
        decision("unused", "age > 999", ["age"]),
        decision(
            "amount",
            table(
                "FIRST",
                """
                age      | code       | veteran | income   => amount
                -        | "A1", "B2" | -       | -        => 0
                [18..80] | -          | null    | -        => 5
                [18..80] | -          | -       | <= limit => min((limit - income) * 0.15, 900)
                > 100    | -          | -       | -        => 1
                -        | -          | -       | -        => 0
                """,
            ),
            ["age", "income", "code", "veteran", "limit"],
        ),
    )
}


def written(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(dedent(text).lstrip("\n"))
    return folder


def candidate_of(folder, files, function="rule", **options):
    """The first file is the entry point."""
    first = next(iter(files))
    name = first if first.endswith((".dmn", ".sql")) else f"{first}:{function}"
    return find_candidate(name, Options(**options), written(folder, files))


def audited(oracle, candidate, **options):
    return audit_mistakes(oracle, candidate, **options).to_data()


def found(data, words):
    """The one mistake, set apart or not, whose description has these words."""
    every = data["mistakes"] + data["mistakes_set_apart"]
    [one] = [each for each in every if any(words in own["description"] for own in (each, *each["alike"]))]
    return one
