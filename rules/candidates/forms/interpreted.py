"""A file that one of our own modules interprets, in a confined process."""

import sys
from pathlib import Path

from rules.candidates.confinement.reach import INSTALLED, Reach
from rules.candidates.description import Candidate, Form, Options
from rules.candidates.forms.environments import python_environment
from rules.candidates.forms.own_files import HOSTS, file_hash


def engine_command(module: str) -> tuple[str, ...]:
    return (sys.executable, "-B", "-P", str(HOSTS / "engine_host.py"), module)


def by(module: str) -> Form:
    """`module` has `load(setup)`, as engine_host.py describes."""

    def find(name: str, path: Path, function: str, options: Options) -> Candidate:
        ours = python_environment(sys.executable).reach
        # Our libraries may lie where only our own settings lead, as after `pip install --user`.
        sites = tuple(Path(entry) for entry in sys.path if entry.endswith("-packages"))
        reach = Reach(files=(path,), runtime=(*ours.runtime, INSTALLED / "rules"), packages=sites)
        environment = {"PYTHONPATH": ":".join(map(str, sites))}
        return Candidate(
            name,
            file_hash(path),
            engine_command(module),
            options,
            reach,
            path,
            function,
            files={path.name: path},
            environment=environment,
        )

    return Form(find, needs_function=False)
