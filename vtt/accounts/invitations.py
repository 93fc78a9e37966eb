"""Nobody signs up: every account comes from a one-time link."""

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.utils import timezone

from vtt.accounts.models import AccountInvitation


def has_host() -> bool:
    return User.objects.filter(is_superuser=True).exists()


def open_invitations() -> QuerySet[AccountInvitation]:
    """The host's link works until there is a host, and the others until they expire."""
    if has_host():
        return AccountInvitation.objects.filter(for_host=False, expires__gt=timezone.now()).order_by("pk")
    return AccountInvitation.objects.filter(for_host=True).order_by("pk")


def offer_host_account(origin: str, **signal: object) -> str | None:
    if has_host():
        return None
    invitation = open_invitations().first() or AccountInvitation.objects.create(for_host=True)
    return f"Open this link to create your GM account. It works once:\n{origin}{invitation.get_absolute_url()}"
