"""Two routes that need no key, and say nothing of any match."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_safe

from showrunner.background import health


@login_not_required
@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    parts = health.parts()
    failing = [part for part, is_working in parts.items() if not is_working]
    body = {"ok": not failing, "failing": failing, **parts, "worker": health.worker_is_alive()}
    return JsonResponse(body, status=503 if failing else 200)


@login_not_required
@require_safe
def ping(request: HttpRequest) -> HttpResponse:
    """Disconnected screens poll this until the server is back."""
    return HttpResponse(status=204)
