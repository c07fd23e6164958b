"""`push`, `pull` and `submit`, which talk to a server and import no Django."""

from oracle_review.cli.remote_pull import pull, pull_arguments
from oracle_review.cli.remote_push import push, push_arguments
from oracle_review.cli.remote_submit import submit, submit_arguments

__all__ = ["pull", "pull_arguments", "push", "push_arguments", "submit", "submit_arguments"]
