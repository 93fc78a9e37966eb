"""The table page, and the log's older pages."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Concatenate, ParamSpec

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh
from markupsafe import Markup

from rules.engine import View, Viewer
from vtt.campaigns.passes import Pass, pass_for
from vtt.table.arrivals import table_or_none, turned_away
from vtt.table.log import PAGE, TOPICS

from .panels import Onlooker, Panels

P = ParamSpec("P")


@dataclass(frozen=True)
class Seated:
    holder: Pass
    panels: Panels
    onlooker: Onlooker

    @property
    def view(self) -> View:
        return self.panels.view(self.onlooker.viewer)

    @property
    def path(self) -> str:
        return f"/t/{self.holder.campaign}/{self.holder.seat}/"


def seated(view: Callable[Concatenate[HttpRequest, Seated, P], HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    """For every address under a table page: turns away whoever does not hold that seat."""

    @wraps(view)
    def checked(request: HttpRequest, campaign: int, seat: int, *args: P.args, **named: P.kwargs) -> HttpResponseBase:
        holder = pass_for(request.session, request.user.pk, campaign, seat)
        table = table_or_none(campaign) if holder.link is not None or holder.account else None
        taken = holder.seat_at(table) if table else None
        if table is None or taken is None:
            if getattr(request, "htmx", False):
                return HttpResponseClientRefresh()
            why = "This browser has no seat here: open your seat link, or ask the GM for a new one."
            return turned_away(request, why, 403)
        onlooker = Onlooker(Viewer.at(table, taken), f"{request.scheme}://{request.get_host()}")
        return view(request, Seated(holder, Panels(campaign, table), onlooker), *args, **named)

    return checked


def _log_page(at: Seated, before: int, topic: str = "") -> dict[str, object]:
    entries = at.panels.log.page(at.onlooker.viewer, before, topic)
    return {
        "entries": [Markup(at.panels.entry(entry, at.onlooker.viewer)) for entry in entries],
        "older": f"{at.path}log?before={entries[0].id}&topic={topic}" if len(entries) == PAGE else "",
    }


@never_cache
@gzip_page
@require_safe
@seated
def table_page(request: HttpRequest, at: Seated) -> HttpResponse:
    request.session.modified = True  # Each visit renews the cookie that holds a player's seat.
    context = {
        "table": at.view,
        "game": at.view.system,
        "seq": at.panels.table.seq,
        "build": settings.BUILD,
        "path": at.path,
        "panel": lambda path: at.panels.whole(path, at.onlooker, {}),
    }
    return render(request, "table/page.html", context | _log_page(at, at.panels.table.seq + 1))


@never_cache
@gzip_page
@require_safe
@seated
def log_page(request: HttpRequest, at: Seated) -> HttpResponse:
    before, topic = request.GET.get("before", ""), request.GET.get("topic", "")
    end = int(before) if before.isascii() and before.isdigit() and len(before) < 18 else at.panels.table.seq + 1
    return render(request, "log/page.html", _log_page(at, end, topic if topic in TOPICS else ""))
