from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.contrib.auth.views import LoginView
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from vtt.accounts.forms import LONGEST_NAME, NewAccountForm, SignInForm
from vtt.accounts.invitations import has_host, open_invitations
from vtt.accounts.models import INVITATION_LIFE, AccountInvitation
from vtt.hosting.addresses import only_this_computer, share_origin
from vtt.hosting.tunnels.status import tunnel_status

View = Callable[..., HttpResponseBase]


class SignIn(LoginView):
    template_name = "accounts/sign_in.html"
    form_class = SignInForm

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(has_host=has_host(), **context)


@transaction.atomic
def new_account(request: HttpRequest, token: str) -> HttpResponse:
    # Locking every open invitation makes racers take turns, both for a link and for a name.
    invitation = {each.token: each for each in open_invitations().select_for_update()}.get(token)
    # The host's link is for whoever is at the console, which may be on a shared screen. Both tunnels add this header.
    by_tunnel = tunnel_status().state != "off" and "X-Forwarded-For" in request.headers
    if invitation is None or (invitation.for_host and by_tunnel):
        return render(request, "accounts/spent_invitation.html", status=404)
    form = NewAccountForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        context = {"form": form, "for_host": invitation.for_host, "longest_name": LONGEST_NAME}
        return render(request, "accounts/new_account.html", context)
    account = User.objects.create_user(
        form.cleaned_data["username"], password=form.cleaned_data["password"], is_superuser=invitation.for_host
    )
    AccountInvitation.objects.filter(for_host=True).delete()
    invitation.delete()
    login(request, account, backend="django.contrib.auth.backends.ModelBackend")
    return redirect("home")


def host_only(view: View) -> View:
    @login_required
    @wraps(view)
    def guarded(request: HttpRequest, **arguments: object) -> HttpResponseBase:
        if not request.user.is_superuser:
            raise PermissionDenied("Only the host of this server can do that.")
        return view(request, **arguments)

    return guarded


@host_only
def gms(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        AccountInvitation.objects.create()
        return redirect("gms")
    origin = share_origin(f"{request.scheme}://{request.get_host()}")
    context = {
        "accounts": User.objects.order_by("date_joined").values("username", "is_superuser"),
        "links": {each.pk: origin + each.get_absolute_url() for each in open_invitations()},
        "days": INVITATION_LIFE.days,
        "only_this_computer": only_this_computer(origin),
    }
    return render(request, "accounts/gms.html", context)


@host_only
@require_POST
def withdraw_invitation(request: HttpRequest, key: int) -> HttpResponse:
    AccountInvitation.objects.filter(pk=key).delete()
    return redirect("gms")
