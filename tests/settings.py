"""The product's settings, with a scratch data folder. DATABASE_URL and REDIS_URL choose the set-up."""

import atexit
import os
import shutil
import tempfile

os.environ["ORACLE_REVIEW_HOME"] = tempfile.mkdtemp(prefix="oracle-review-tests-")
atexit.register(shutil.rmtree, os.environ["ORACLE_REVIEW_HOME"], ignore_errors=True)

from oracle_review.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # Or every test client would first list the static files.
UPLOADED_CODE = "allow"
if "sqlite" in DATABASES["default"]["ENGINE"]:  # noqa: F405
    # A file, not memory, so that threads and locks behave as they do in use.
    DATABASES["default"]["TEST"] = {"NAME": str(HOME / "tests.sqlite3")}  # noqa: F405
