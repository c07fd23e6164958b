"""A state machine that plays a team against the product, and holds it to the ten promises after every step."""
