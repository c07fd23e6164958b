"""The engine: contracts, expressions, oracles and checks, with no Django, Celery or database."""
