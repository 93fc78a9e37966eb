"""Carrying a seat from a tunnel's old address to its new one, where the browser has no cookie.

At a temporary address, the table page stores a key and a service worker in the browser. Later the invitation links to
that dead address. The worker answers in its place, and redirects to the new address with an HMAC of that address. So
only a browser that held the seat can return to it, and a proof made for any other site is useless here.
"""

import hmac
import re
from collections import defaultdict
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode

from django.conf import settings
from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac
from django.views.decorators.http import require_POST, require_safe

from rules.engine import Seat, Table
from vtt.campaigns.credentials import hold
from vtt.hosting.addresses import public_address
from vtt.hosting.tunnels.status import tunnel_status
from vtt.table.access import SeatRequest, denied, seat_required, table_or_none

from .models import PastAddress

OFFERED_FOR = timedelta(days=90)
MOST_OFFERED = 5  # addresses for each seat, whose player may have several devices
PROOF = re.compile(r"([0-9]{1,18})\.([0-9]{1,18})\.([0-9a-f]{64})")
NOT_HELD = (
    "This browser did not hold that seat, or its link has been replaced since. "
    "Go back and choose your own name, or paste your seat link there."
)


class WayBack(NamedTuple):
    link: str
    used: datetime


def _may_be_handed_over(seat: Seat) -> bool:
    """A GM who opened a sealed seat could pass its key on as if it were the link, and keep a copy.

    A key would outlast signing out, and an account's seats return with its password anyway.
    """
    return not (seat.removed or seat.witnesses or seat.account)


def _key(campaign: int, seat: Seat) -> str:
    return salted_hmac("paddock.handover", f"{campaign}.{seat.id}.{seat.link}", algorithm="sha256").hexdigest()


def ways_back(campaign: int, table: Table) -> list[tuple[Seat, list[WayBack]]]:
    """Each seat that was played at an earlier address, with its latest first."""
    if not settings.PUBLIC_URL:
        return []
    past = PastAddress.objects.filter(campaign=campaign, used__gt=timezone.now() - OFFERED_FOR)
    found: defaultdict[tuple[int, int], list[WayBack]] = defaultdict(list)
    for each in past.exclude(address=settings.PUBLIC_URL).order_by("-used"):
        query = urlencode({"to": public_address()})
        found[each.seat, each.link].append(
            WayBack(f"{each.address}/handover/{campaign}.{each.seat}?{query}", each.used)
        )
    seats = filter(_may_be_handed_over, table.seats)
    return [(seat, ways[:MOST_OFFERED]) for seat in seats if (ways := found[seat.id, seat.link])]


@require_POST
@seat_required
def give_key(request: HttpRequest, at: SeatRequest) -> HttpResponse:
    at_tunnel = tunnel_status().temporary and f"https://{request.get_host()}" == settings.PUBLIC_URL
    if not (at_tunnel and _may_be_handed_over(at.seat)):
        return HttpResponse(status=204)
    now, own = timezone.now(), PastAddress.objects.filter(campaign=at.campaign, seat=at.seat.id)
    own.filter(used__lt=now - OFFERED_FOR).delete()
    own.bulk_create(
        [
            PastAddress(
                campaign_id=at.campaign, seat=at.seat.id, address=settings.PUBLIC_URL, link=at.seat.link, used=now
            )
        ],
        update_conflicts=True,
        update_fields=["link", "used"],
        unique_fields=["campaign", "seat", "address"],
    )
    return JsonResponse({"seat": f"{at.campaign}.{at.seat.id}", "key": _key(at.campaign, at.seat)})


@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """A worker may answer only for addresses beside its script, so this one is not served with the static files."""
    return HttpResponse(Path(str(finders.find("js/lobby/handover_worker.js"))).read_bytes(), "text/javascript")


@require_safe
def return_to_seat(request: HttpRequest, token: str) -> HttpResponse:
    if (match := PROOF.fullmatch(token)) and settings.PUBLIC_URL:
        campaign = int(match[1])
        table = table_or_none(campaign)
        if table and (seat := table.get(Seat, int(match[2]))) and _may_be_handed_over(seat):
            expected = hmac.digest(_key(campaign, seat).encode(), public_address().encode(), "sha256").hex()
            if constant_time_compare(match[3], expected):
                hold(request.session, campaign, seat)
                return redirect("table", campaign, seat.id)
    return denied(request, NOT_HELD)
