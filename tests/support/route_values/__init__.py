"""Each module has prepare(team, key), which makes what one app's routes need, and gives their parameters."""
