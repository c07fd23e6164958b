"""The Celery application, as both the web process and the workers see it."""

import os
from functools import cache

import redis
from celery import Celery
from django.conf import settings

from rules.canonical import sha256

_SOCKET = {"socket_timeout": 3, "socket_connect_timeout": 3}


def broker_name() -> str:
    return "redis" if settings.REDIS_URL else "embedded"


@cache
def celery_app() -> Celery:
    app = Celery("oracle_review")
    if settings.REDIS_URL:
        app.conf.update(
            broker_url=settings.REDIS_URL,
            broker_transport_options=_SOCKET | {"max_retries": 0},
            worker_disable_prefetch=True,  # Or a busy worker holds the messages that an idle one could take.
        )
    else:
        app.conf.update(
            broker_url="filesystem://localhost",
            broker_transport="oracle_review.jobs.transport:Transport",
            broker_transport_options={"folder": str(settings.HOME / "broker")},
        )
    app.conf.update(
        # Installations that share a Redis server each get their own queue.
        task_default_queue=f"oracle-review-{sha256(settings.DATABASES['default']['NAME'])[7:19]}",
        task_ignore_result=True,
        task_publish_retry=False,
        broker_connection_retry_on_startup=True,
        broker_connection_max_retries=None,
        worker_enable_remote_control=False,
        worker_hijack_root_logger=False,
        # A job's work happens in the candidate's process, so threads do, and a killed worker leaves no children.
        worker_pool="threads",
        worker_concurrency=2,
    )
    return app


def broker_is_up() -> bool:
    if not settings.REDIS_URL:
        return os.access(settings.HOME, os.W_OK)
    try:
        with redis.Redis.from_url(settings.REDIS_URL, **_SOCKET) as client:
            return bool(client.ping())
    except redis.RedisError:
        return False
