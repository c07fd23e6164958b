"""What every app's pages share."""
