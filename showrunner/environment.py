"""What the environment asks for, read before Django is set up."""

import os
import re
import secrets
import shutil
import sys
from contextlib import suppress
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit

import environ
import platformdirs
import tzlocal
from django.core.exceptions import ImproperlyConfigured

SQLITE_FILE = "showrunner.sqlite3"

env = environ.Env()


def command() -> str:
    """The command that started this process, without arguments. `run.py` passes its own."""
    if given := env.str("SHOWRUNNER_COMMAND", ""):
        return str(given)
    if Path(sys.argv[0]).stem == "showrunner":
        words = ["showrunner" if shutil.which("showrunner") else sys.argv[0]]
    else:
        words = sys.orig_argv[: len(sys.orig_argv) - len(sys.argv) + 1]
        # On Windows and macOS a virtual environment hands over to a Python without its packages.
        if shutil.which(words[0]) != sys.executable:
            words[0] = sys.executable
    return " ".join(f'"{word}"' if " " in word else word for word in words)


def data_folder() -> Path:
    chosen = env.str("SHOWRUNNER_DATA", "")
    folder = Path(chosen) if chosen else platformdirs.user_data_path("Showrunner", appauthor=False)
    folder = folder.expanduser().resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def secret_key(folder: Path) -> str:
    if given := env.str("SHOWRUNNER_SECRET_KEY", ""):
        return str(given)
    path = folder / "secret-key"
    if path.exists() and not path.read_bytes().strip():
        path.unlink(missing_ok=True)
    if not path.exists():
        # Written to a draft first, so that no process ever reads half a key.
        draft = folder / f"secret-key.{secrets.token_hex(4)}"
        draft.touch(mode=0o600)
        with draft.open("w", encoding="ascii") as file:
            print(secrets.token_urlsafe(50), file=file, flush=True)
            os.fsync(file.fileno())
        try:
            # Unlike a rename, a link fails if another process has just made the key.
            path.hardlink_to(draft)
        except OSError:
            if not path.exists():  # a file system with no links
                draft.replace(path)
        draft.unlink(missing_ok=True)
    return path.read_text(encoding="ascii").strip()


def uses_sqlite() -> bool:
    return not env.str("DATABASE_URL", "")


def database(folder: Path) -> dict[str, Any]:
    if uses_sqlite():
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": folder / SQLITE_FILE,
            "CONN_MAX_AGE": None,
            "OPTIONS": {
                # A deferred transaction that goes on to write fails at once if another is writing.
                "transaction_mode": "IMMEDIATE",
                "timeout": 10,
                # Without `fullfsync`, macOS leaves a commit in the drive's cache. Others ignore it.
                "init_command": "PRAGMA fullfsync=ON; PRAGMA checkpoint_fullfsync=ON; "
                "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            },
        }
    example = "postgresql://USER:PASSWORD@HOST:5432/NAME"
    _read_url("DATABASE_URL", example, ("postgres", "postgresql"), r"/.+")
    config: dict[str, Any] = env.db_url_config(env.str("DATABASE_URL"))
    options = {
        "connect_timeout": 3,
        "tcp_user_timeout": 5000,
        # A process that freezes, or whose machine vanishes, must not keep a stage locked.
        "options": "-c idle_in_transaction_session_timeout=15s",
        **config.get("OPTIONS", {}),
        # By default the pool doubles its wait after each failure to connect, up to minutes.
        "pool": {"min_size": 2, "max_size": 20, "timeout": 2, "reconnect_timeout": 1},
    }
    return {**config, "OPTIONS": options}


def redis_url() -> str:
    url: str = env.str("REDIS_URL", "")
    if url:
        _read_url("REDIS_URL", "redis://HOST:6379/0", ("redis", "rediss"), r"/?\d*")
    return url


def public_url() -> str:
    """In lower case and with no default port, so that it equals a browser's Origin header."""
    if not env.str("SHOWRUNNER_URL", ""):
        return ""
    example = "https://show.example.org, with no path"
    url = _read_url("SHOWRUNNER_URL", example, ("http", "https"), r"/?")
    if not url.hostname or not url.netloc.isascii() or url.username:
        raise ImproperlyConfigured(f"SHOWRUNNER_URL must look like {example}.")
    usual_port = ":443" if url.scheme == "https" else ":80"
    return f"{url.scheme}://{url.netloc.lower().removesuffix(usual_port)}"


def proxies() -> list[IPv4Network | IPv6Network]:
    listed = env.str("SHOWRUNNER_PROXIES", "") or "127.0.0.1,::1"
    try:
        return [ip_network(each.strip()) for each in listed.split(",")]
    except ValueError as error:
        raise ImproperlyConfigured(f"SHOWRUNNER_PROXIES: {error}.") from None


def time_zone() -> str:
    """The machine's own, so that the audit trail's times match the clock on the wall."""
    try:
        return tzlocal.get_localzone_name() or "UTC"
    except (LookupError, ValueError):
        return "UTC"


def _read_url(variable: str, example: str, schemes: tuple[str, ...], path: str) -> SplitResult:
    """The error never repeats the URL, which may hold a password."""
    with suppress(ValueError):
        url = urlsplit(str(env.str(variable)))
        if url.scheme in schemes and url.port != 0 and re.fullmatch(path, url.path):
            return url
    raise ImproperlyConfigured(f"{variable} must look like {example}.")
