from django.apps import AppConfig
from django.core.handlers.wsgi import WSGIHandler
from django.core.signals import request_started


class RedactionConfig(AppConfig):
    name = "oracle_review.redaction"

    def ready(self) -> None:
        from oracle_review.redaction.wiping import forget_if_redacted

        request_started.connect(forget_if_redacted, sender=WSGIHandler)
