"""What a run rested on, as it stood then."""
