"""How good are the tests that came with the code? See docs/suites.md."""
