"""Where invitation and seat links lead. Opening one changes nothing, so a chat app's preview cannot use it up."""

import secrets

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods
from pydantic import ValidationError

from rules.engine import Refusal, Seat
from rules.engine.refusals import explain
from vtt.campaigns.credentials import SeatCredential, credential_for, hold, seats_held
from vtt.campaigns.links import read_invitation, read_seat_link
from vtt.table.access import campaign_deleted, denied, table_or_none
from vtt.table.pipeline import Request, submit
from vtt.table.seating import ClaimSeat, Join

from .handover import ways_back

NO_SUCH_LINK = "This seat link is cut short, has been replaced, or could be opened only once. Ask the GM for a new one."


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def join(request: HttpRequest, token: str) -> HttpResponse:
    campaign, generation = read_invitation(token) or (0, 0)
    table = table_or_none(campaign)
    if campaign and table is None:
        return campaign_deleted(request)
    if table is None or table.campaign.invitation != generation:
        return denied(request, "This invitation is cut short, or has been replaced. Ask the GM for a new one.")
    refusal, pasted = None, request.POST.get("seat_link")
    if pasted is not None:  # from an earlier address, which only the end of it outlives
        seat_token = pasted.strip().rstrip("/").rpartition("/")[2]
        if (read_seat_link(seat_token) or [0])[0] == campaign:
            return redirect("take_seat", seat_token)
    elif request.method == "POST":
        try:
            return _sit_down(request, campaign, _join(request, campaign, generation))
        except ValidationError as error:
            refusal = explain(error)
        except Refusal as error:
            refusal = error
    held = [seat for seat in seats_held(request.session, request.user.pk) if seat.campaign_id == campaign]
    context = {
        "name": table.campaign.name,
        "game": table.system,
        "locked": table.campaign.locked,
        "held": held,
        "returning": [] if held else ways_back(campaign, table),
        "bad_link": pasted is not None,
        "key": secrets.token_urlsafe(),
        "refusal": refusal,
    }
    return render(request, "lobby/join.html", context, status=400 if refusal or pasted is not None else 200)


def _join(request: HttpRequest, campaign: int, generation: int) -> Seat:
    fields = {"name": request.POST.get("name", ""), "role": request.POST.get("role", "player")}
    command = Join.model_validate({**fields, "invitation": generation, "account": request.user.pk})
    key = request.POST.get("key", "")
    # A double tap sends the same key and name, and gets the same seat as it was first made.
    entry = submit(
        Request(campaign, command, key=f"join:{key[:64]}:{command.name}" if key.isprintable() and key else None)
    )
    return next(Seat.model_validate(change.after) for change in entry.changes if change.entity == Seat.entity)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def take_seat(request: HttpRequest, token: str) -> HttpResponse:
    campaign, seat_id, link = read_seat_link(token) or (0, 0, 0)
    table = table_or_none(campaign)
    if campaign and table is None:
        return campaign_deleted(request)
    if table and (old := table.get(Seat, seat_id)) and old.removed:
        return denied(request, "The GM has removed this seat. Ask them for a new link.")
    seat = SeatCredential(campaign, seat_id, link).seat_at(table) if table else None
    if table and request.method == "POST" and not (seat and seat.claimed):
        seat = _claim(request, campaign, seat_id, link)
    if table and seat is None and credential_for(request.session, None, campaign, seat_id).link == link + 1:
        return redirect("table", campaign, seat_id)  # this browser used the link up
    if table is None or seat is None:
        return denied(request, NO_SUCH_LINK)
    if request.method != "POST":
        context = {"name": table.campaign.name, "game": table.system, "seat": seat, "key": secrets.token_urlsafe()}
        return render(request, "lobby/seat.html", context)
    return _sit_down(request, campaign, seat)


def _claim(request: HttpRequest, campaign: int, seat: int, link: int) -> Seat | None:
    """A link may open only once. A double tap sends the same key, and gets the link that the first tap got."""
    key = request.POST.get("key", "")
    stored_key = f"claim:{seat}:{link}:{key[:64]}" if key.isprintable() and key else None
    try:
        entry = submit(Request(campaign, ClaimSeat(seat=seat, link=link), key=stored_key))
    except Refusal:
        return None
    link = next(((each.after or {}).get("link", link) for each in entry.changes if each.id == seat), link)
    table = table_or_none(campaign)
    return SeatCredential(campaign, seat, link).seat_at(table) if table else None


def _sit_down(request: HttpRequest, campaign: int, seat: Seat) -> HttpResponse:
    hold(request.session, campaign, seat)
    return redirect("table", campaign, seat.id)
