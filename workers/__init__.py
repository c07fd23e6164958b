"""The Celery application, its tasks and the sweeper."""
