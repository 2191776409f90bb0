"""Django's own `check`, with its own flags. A bad set-up is one line, as for every command."""

from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, execute_from_command_line

from showrunner.cli import Failure, startup


def run(arguments: list[str]) -> None:
    try:
        with startup.using_folder():
            # With --traceback Django raises a CommandError, instead of printing it and exiting.
            execute_from_command_line(["showrunner", "check", "--traceback", *arguments])
    except (CommandError, ImproperlyConfigured) as error:
        if "--traceback" in arguments:
            raise
        raise Failure(error) from None
