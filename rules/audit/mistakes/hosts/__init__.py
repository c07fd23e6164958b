"""Programs that run inside the candidate's confined process."""
