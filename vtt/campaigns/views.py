from django.conf import settings
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from .credentials import hold, seats_held


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    """The account's seats go, and return with it. The browser keeps any other, which may have no other way back."""
    account = request.user.pk
    held = [seat for deleted in (False, True) for seat in seats_held(request.session, None, deleted=deleted)]
    logout(request)
    for seat in held:
        if account is None or seat.account != account:
            hold(request.session, seat.campaign_id, seat)
    return redirect(settings.LOGOUT_REDIRECT_URL)
