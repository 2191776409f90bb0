"""The product's own settings, in a data folder that is thrown away."""

import atexit
import os
import shutil
import tempfile

os.environ["SHOWRUNNER_DATA"] = tempfile.mkdtemp(prefix="showrunner-tests-")
atexit.register(shutil.rmtree, os.environ["SHOWRUNNER_DATA"], ignore_errors=True)

from showrunner.settings import *  # noqa: E402, F403
from showrunner.settings import DATA, DATABASES  # noqa: E402

# A file, as in a show: SQLite's memory databases lock differently.
if "sqlite" in DATABASES["default"]["ENGINE"]:
    DATABASES["default"]["TEST"] = {"NAME": DATA / "test.sqlite3"}

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
