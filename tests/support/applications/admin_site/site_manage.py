"""A whole Django project, whose only pages are those of the admin."""

import os
import sys

import dj_database_url
import django
from django.conf import settings

settings.configure(
    DEBUG=True,
    SECRET_KEY="only for a test",
    ROOT_URLCONF="catalogue.urls",
    STATIC_URL="static/",
    DEFAULT_AUTO_FIELD="django.db.models.AutoField",
    DATABASES={"default": dj_database_url.parse(os.environ["STORE"])},
    INSTALLED_APPS=[
        *(
            f"django.contrib.{name}"
            for name in ("admin", "auth", "contenttypes", "sessions", "messages", "staticfiles")
        ),
        "catalogue",
    ],
    MIDDLEWARE=[
        "django.contrib.sessions.middleware.SessionMiddleware",
        "django.middleware.csrf.CsrfViewMiddleware",
        "django.contrib.auth.middleware.AuthenticationMiddleware",
        "django.contrib.messages.middleware.MessageMiddleware",
    ],
    TEMPLATES=[
        {
            "BACKEND": "django.template.backends.django.DjangoTemplates",
            "APP_DIRS": True,
            "OPTIONS": {
                "context_processors": [
                    "django.template.context_processors.request",
                    "django.contrib.auth.context_processors.auth",
                    "django.contrib.messages.context_processors.messages",
                ]
            },
        }
    ],
)

if __name__ == "__main__":
    from django.core.management import call_command, execute_from_command_line
    from django.db import connection

    django.setup()
    if sys.argv[1] == "reset":
        from django.contrib.auth.models import User

        if connection.vendor == "postgresql":
            connection.cursor().execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
        call_command("migrate", "auth", verbosity=0)
        call_command("migrate", run_syncdb=True, verbosity=0)
        User.objects.create_superuser("editor", password=os.environ["PASSWORD"])
    else:
        execute_from_command_line()
