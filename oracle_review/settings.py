"""Settings. What an operator may change comes from the environment; see docs/server.md."""

import os
from typing import Any
from urllib.parse import urlsplit

import dj_database_url

from oracle_review.home import ASSETS, home, secret
from rules.version import __version__

HOME = home()
SECRET_KEY = secret(HOME / "secret.key").hex()
DEBUG = False
DEMO = False  # Only `serve --demo` turns this on.
REDIS_URL = os.environ.get("REDIS_URL", "")
UPLOADED_CODE = os.environ.get("ORACLE_REVIEW_UPLOADED_CODE", "")
PYTHONS = os.environ.get("ORACLE_REVIEW_PYTHONS", "")
COMMANDS = os.environ.get("ORACLE_REVIEW_COMMANDS", "")
APPLICATIONS = os.environ.get("ORACLE_REVIEW_APPLICATIONS", "")
ENDPOINTS = os.environ.get("ORACLE_REVIEW_HOSTS", "")
HELD_BACK_RUNS = os.environ.get("ORACLE_REVIEW_HELD_BACK_RUNS", "")
MAX_UPLOAD_BYTES = 50_000_000
MAIL_URL = os.environ.get("ORACLE_REVIEW_MAIL_URL", "")
MAIL_FROM = os.environ.get("ORACLE_REVIEW_MAIL_FROM", "")
OIDC_ISSUER = os.environ.get("ORACLE_REVIEW_OIDC_ISSUER", "")
OIDC_CLIENT_ID = os.environ.get("ORACLE_REVIEW_OIDC_CLIENT_ID", "")
OIDC_SECRET = os.environ.get("ORACLE_REVIEW_OIDC_SECRET", "")
PROXY = os.environ.get("ORACLE_REVIEW_PROXY", "")
LOG_LEVEL = os.environ.get("ORACLE_REVIEW_LOG_LEVEL", "").upper() or "WARNING"

DATABASES: dict[str, Any] = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": str(HOME / "oracle-review.sqlite3"),
    }
}
if os.environ.get("DATABASE_URL"):
    DATABASES["default"] = dj_database_url.config(conn_max_age=60, conn_health_checks=True)
if "sqlite" in DATABASES["default"]["ENGINE"]:
    # IMMEDIATE makes writers wait their turn instead of failing. WAL stays off: SQLite up to 3.51.2 is
    # reported to have a rare corruption race in it with several writers.
    DATABASES["default"]["CONN_MAX_AGE"] = 60  # Each new connection reads the whole schema.
    DATABASES["default"]["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 60,
        "init_command": "PRAGMA synchronous=FULL",
    }
elif "postgresql" in DATABASES["default"]["ENGINE"]:
    DATABASES["default"].setdefault("OPTIONS", {}).setdefault("connect_timeout", 5)
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

ALLOWED_HOSTS = ["127.0.0.1", "localhost", "[::1]"]
PUBLIC_URL = os.environ.get("ORACLE_REVIEW_URL", "").rstrip("/")
if PUBLIC_URL:
    ALLOWED_HOSTS.append(urlsplit(PUBLIC_URL).hostname or "")
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = PUBLIC_URL.startswith("https:")
if PROXY and PUBLIC_URL.startswith("https:"):  # Only a proxy that we trust can tell us that a request came by TLS.
    SECURE_SSL_REDIRECT = SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
    SECURE_SSL_HOST, SECURE_REDIRECT_EXEMPT = urlsplit(PUBLIC_URL).netloc, ["^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600

_APPS = """web history accounts oracles inbox jobs signin sources candidates records questions review revisions releases
    exports runs state_runs comparisons triage audit evidence workflows drafting redaction dashboards"""
INSTALLED_APPS = [
    *(f"oracle_review.{app}" for app in _APPS.split()),
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django_htmx",
    "rest_framework",
    "drf_spectacular",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "oracle_review.web.middleware.log_requests",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "oracle_review.web.middleware.PageMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "oracle_review.web.unstorable.UnstorableTextMiddleware",
]
ROOT_URLCONF = "oracle_review.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "oracle_review.demo.views.demo_context",
                "oracle_review.signin.context.sign_in_context",
                "oracle_review.dashboards.navigation.navigation_context",
            ],
            "builtins": ["oracle_review.web.filters", "django.templatetags.static"],
        },
    }
]
STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
WHITENOISE_USE_FINDERS = True  # Serves them from where they are installed, with no collectstatic step.

AUTH_USER_MODEL = "accounts.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator", "OPTIONS": {"min_length": 10}},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = LOGOUT_REDIRECT_URL = "sign-in"
LOGIN_REDIRECT_URL = "home"
CSRF_FAILURE_VIEW = "oracle_review.web.pages.form_expired"
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5000

USE_I18N = False
TIME_ZONE = "UTC"

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["oracle_review.api.access.TokenAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PAGINATION_CLASS": "rest_framework.pagination.PageNumberPagination",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "oracle_review.api.access.handle_exception",
    "PAGE_SIZE": 100,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Oracle Review API",
    "DESCRIPTION": "Read and propose records, run candidates, and fetch releases. A token never approves. "
    "A coding agent's token reaches only what is marked as open to agents (x-agents in the schema).",
    "VERSION": __version__,
    "SERVE_INCLUDE_SCHEMA": False,
    "COMPONENT_SPLIT_REQUEST": True,
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"json": {"()": "oracle_review.logs.JsonLines"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "json"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        **{ours: {"level": "INFO" if LOG_LEVEL == "INFO" else "WARNING"} for ours in ("oracle_review", "workers")},
        "django.request": {"level": "ERROR"},
        "waitress.queue": {"level": "ERROR"},
    },
}
