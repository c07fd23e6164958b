"""What is kept of an audit's report: lists of bounded length, and counts that give no answer away."""

from typing import Any

from rules.wording import counted

MOST_KEPT = 200
Data = dict[str, Any]


def capped(report: Data) -> Data:
    """`left_out` says how many were cut from each list."""
    long = {key: items for key, items in report.items() if isinstance(items, list) and len(items) > MOST_KEPT}
    kept = {key: items[:MOST_KEPT] for key, items in long.items()}
    return report | kept | {"left_out": {key: len(items) - MOST_KEPT for key, items in long.items()}}


def summary_of(report: Data) -> Data:
    summary = {"contradictions": len(report["contradictions"]), "proved": report["consistency"]["proved"]}
    planting = report.get("planting")
    if "inputs" in report:
        sources, unplanted = report["sources"], planting and planting["fault"]
        summary |= {
            "inputs": {key: value for key, value in report["inputs"].items() if key != "undecided_regions"},
            "cited": sum(each["cited"] for each in sources),
            "uncited": sum(each["uncited"] for each in sources),
            "incomplete": any(why != unplanted for why in report["incomplete_because"]),
        }
    if planting and not planting["fault"]:
        summary |= {key: planting["counts"][key] for key in ("caught", "passes")}
        summary["failing"] = planting["failing_count"]
    return summary | {"headline": _headline(summary)}


def _headline(summary: Data) -> str:
    if count := summary["contradictions"]:
        return f"No program could satisfy all the records: they hold {counted(count, 'contradiction')}."
    start = "The records agree with each other" if summary["proved"] else "No contradiction was found in a sample"
    if summary.get("passes"):
        return f"{start}, but {counted(summary['passes'], 'plausible mistake')} would pass."
    if summary.get("caught"):
        return f"{start}, and every planted mistake that matters is caught."
    if summary.get("inputs", {}).get("undecided"):
        return f"{start}, but some inputs are left undecided."
    return f"{start}."
