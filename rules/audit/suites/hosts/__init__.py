"""Programs that run a suite inside a confined process."""
