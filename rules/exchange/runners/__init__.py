"""The fixed programs that exported suites run. They are copied out whole, and import nothing of ours."""
