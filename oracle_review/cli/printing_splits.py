"""What `compare` prints for a person."""

from oracle_review.cli.terminal import Terminal
from oracle_review.cli.verdicts import STYLES
from rules.candidates.answers import Answer
from rules.comparing.results import Comparison, Split
from rules.contract.values import show_values
from rules.oracle.records import Question
from rules.version import __version__
from rules.wording import counted

MAX_SHOWN = 20
_KINDS = {"refused": "a refusal", "error": "an error", "invalid": "an invalid answer", "timeout": "a time-out"}


def print_comparison(out: Terminal, comparison: Comparison) -> None:
    oracle, splits = comparison.oracle, comparison.splits
    out.line((oracle.title, "bold"), "  ", (oracle.slug, "dim"))
    for candidate in comparison.candidates:
        out.line(f"  {candidate.name}  ", (" · ".join(filter(None, [candidate.runtime, candidate.hash[:19]])), "dim"))
    for number, split in enumerate(splits[:MAX_SHOWN], 1):
        _print_split(out, comparison, number, split)
    if splits[MAX_SHOWN:]:
        out.line((f"… and {len(splits) - MAX_SHOWN:,} more; --json lists them all", "dim"))
    out.line()
    confinements = dict.fromkeys(candidate.confinement for candidate in comparison.candidates)
    lines = [("run", f"Oracle Review {__version__}, seed {comparison.seed}"), ("confined", "; ".join(confinements))]
    if comparison.unspecified:
        lines.append(
            ("left free", f"they differ on {counted(comparison.unspecified, 'input')} where nothing is required")
        )
    out.labelled(lines)
    for reason in comparison.incomplete_because:
        out.line("  ", ("!", "yellow"), f" {reason}")
    out.line()
    out.line((comparison.verdict.upper(), STYLES[comparison.verdict]), f"  {_summary(comparison)}")


def _summary(comparison: Comparison) -> str:
    tried = counted(comparison.inputs_tried, "input")
    extent = f"{tried}, which is all there are" if comparison.exhaustive else f"{tried} tried"
    if comparison.splits:
        unanswered = sum(not split.decided_by for split in comparison.splits)
        return f"{counted(len(comparison.splits), 'split')} in {extent}; {unanswered or 'none'} that no record answers"
    if comparison.verdict != "agree":
        return f"the comparison could not be finished, after {tried}"
    return f"no difference in {extent}" + ("" if comparison.exhaustive else "; that is evidence, not proof")


def _print_split(out: Terminal, comparison: Comparison, number: int, split: Split) -> None:
    out.line()
    title = f"decided by {', '.join(split.deciding)}" if split.deciding else "no input was found to decide it"
    extent = f"{counted(split.count, 'input')}, {_share(split.share, comparison.exhaustive)}"
    out.line((f"Split {number}: {title}", "bold"), "  ", (extent, "dim"))
    out.labelled([*([("where", split.region)] if split.region else []), ("given", show_values(split.given))])
    names = _short_names([candidate.name for candidate in comparison.candidates])
    for at, (name, answer) in enumerate(zip(names, split.answers, strict=True)):
        wrong = ("  ✗ wrong" if at in split.ruled_out else "", "red")
        out.line(
            "  ",
            (("" if at else "answers").ljust(10), "dim"),
            f"{name.ljust(max(map(len, names)))}  ",
            (_answer(answer), "bold"),
            wrong,
        )
    if split.nearby:
        changed = {name: value for name, value in split.nearby.given.items() if value != split.given[name]}
        out.labelled([("nearby", f"with {show_values(changed)}, they all give {_answer(split.nearby.answer)}")])
    questions = {question.id: question.asks for question in comparison.oracle.of_kind(Question)}
    if split.question:
        out.labelled([("question", f"{split.question}: {questions[split.question]}")])
    if split.decided_by:
        out.labelled([("oracle", f"already answered by {', '.join(split.decided_by)}")])
    elif not split.question:
        out.labelled([("oracle", "no record says which is right; a case with these inputs would")])


def _answer(answer: Answer) -> str:
    if answer.kind == "outputs":
        return show_values(answer.outputs)
    return _KINDS[answer.kind] + (f" ({' '.join(answer.message.split())})" if answer.message else "")


def _share(share: float, is_exact: bool) -> str:
    if share >= 0.001:
        return f"{'' if is_exact else 'about '}{share * 100:.{3 if is_exact else 2}g}% of all".replace("1e+02", "100")
    return "under 0.1% of all"


def _short_names(names: list[str]) -> list[str]:
    """Without the folder that they all share."""
    folder = names[0][: names[0].rfind("/") + 1]
    return [name.removeprefix(folder) for name in names] if all(name.startswith(folder) for name in names) else names
