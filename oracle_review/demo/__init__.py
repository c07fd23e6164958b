"""The example installation behind `serve --demo`."""
