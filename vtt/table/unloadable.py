"""A campaign whose game or data this Paddock cannot load is refused alone, and nothing in it is changed."""

import logging
from functools import lru_cache

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django.utils.html import format_html
from pydantic import ValidationError

from rules.engine import Refusal
from rules.engine.system import installed_games
from vtt.campaigns.credentials import owners_seat

logger = logging.getLogger(__name__)


class Unloadable(Refusal):
    """Its message is for any seat, so it quotes none of the campaign's data."""


def check_game_installed(campaign: int, key: str) -> None:
    games = installed_games()
    if key not in games.working:
        state = "could not be loaded" if key in games.broken else "is not installed"
        _log_once(campaign, f"its game, {key}, {state}")
        raise Unloadable(f"This campaign’s game, “{key}”, {state} on this server. Ask the host to install it again.")


def unreadable(campaign: int, part: str, error: ValidationError) -> Unloadable:
    """For stored data that fails validation. `part` names it for players."""
    first = error.errors()[0]
    _log_once(campaign, f"{error.title}.{'.'.join(map(str, first['loc']))}: {first['msg']}")
    return Unloadable(
        f"This Paddock cannot read {part}, which another version may have saved. The host’s log has the details."
    )


@lru_cache(1_000)
def _log_once(campaign: int, cause: str) -> None:
    """Alarms and the search index try again every few seconds."""
    logger.error("Campaign %s cannot be loaded: %s", campaign, cause)


class UnloadableMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, Unloadable):
            return None
        if getattr(request, "htmx", False):  # htmx shows only a successful response
            return HttpResponse(format_html('<p class="refusal" role="alert">{}</p>', exception))
        campaign = request.resolver_match and request.resolver_match.kwargs.get("campaign")
        owner = owners_seat(request.session, request.user.pk, campaign) if campaign else None
        return render(request, "lobby/unloadable.html", {"why": exception, "owner": owner}, status=409)
