"""What every page that is drawn for a request can use."""

from django.conf import settings
from django.http import HttpRequest


def command(request: HttpRequest) -> dict[str, str]:
    return {"showrunner_command": settings.COMMAND}
