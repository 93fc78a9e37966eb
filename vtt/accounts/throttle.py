"""The parts of django-axes that settings name."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from vtt.accounts.names import normalise_name


def attempted_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """Folded, or each way to capitalise a name would get guesses of its own."""
    return normalise_name((credentials or request.POST).get("username") or "")[:150]


def too_many_attempts(request: HttpRequest, *context: object) -> HttpResponse:
    minutes = int(settings.AXES_COOLOFF_TIME.total_seconds() // 60)
    return render(request, "accounts/too_many_attempts.html", {"minutes": minutes}, status=429)
