"""The home page: a browser's seats, and new campaigns for a GM."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe
from pydantic import ValidationError

from rules.engine import Refusal, systems
from rules.engine.refusals import explain
from rules.engine.text import NAME_LIMIT
from vtt.campaigns.credentials import seats_held
from vtt.table import snapshots

from .founding import found_campaign, found_sample


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    return _lobby(request)


def _lobby(request: HttpRequest, refusal: Refusal | None = None) -> HttpResponse:
    context = {"seats": seats_held(request.session, request.user.pk), "systems": systems(), "refusal": refusal}
    return render(request, "lobby/home.html", context, status=400 if refusal else 200)


@require_POST
@login_required
def new_campaign(request: HttpRequest) -> HttpResponse:
    system, gm = request.POST.get("system", ""), request.user.get_username()[:NAME_LIMIT]
    try:
        if "sample" in request.POST:
            campaign = found_sample(system, gm, request.user.pk, seated=False)
        else:
            campaign = found_campaign(request.POST.get("name", ""), system, gm, request.user.pk)
    except ValidationError as error:
        return _lobby(request, explain(error))
    except Refusal as refusal:
        return _lobby(request, refusal)
    return redirect("table", campaign, snapshots.current(campaign).seats[0].id)
