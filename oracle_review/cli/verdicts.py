"""Each verdict's exit status, and its colour."""

STATUS = {"pass": 0, "agree": 0, "fail": 1, "differ": 1, "incomplete": 3}
STYLES = {"pass": "green", "agree": "green", "fail": "red", "differ": "red", "incomplete": "yellow"}
