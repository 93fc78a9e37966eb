"""A socket is authenticated only when it opens, so its session is checked again while it stays open."""

from collections.abc import Collection
from typing import NamedTuple

from django.contrib.auth.models import User
from django.contrib.sessions.models import Session


class SignIn(NamedTuple):
    session: str
    account: int | None  # None for an account's seat that was opened by its link
    password: str | None  # its hash


def ended(sign_ins: Collection[SignIn]) -> set[SignIn]:
    """Those that were signed out, or whose password has changed."""
    sessions = set(Session.objects.filter(pk__in=[each.session for each in sign_ins]).values_list("pk", flat=True))
    passwords: dict[int | None, str] = dict(
        User.objects.filter(pk__in={each.account or 0 for each in sign_ins}).values_list("pk", "password")
    )
    return {each for each in sign_ins if each.session not in sessions or passwords.get(each.account) != each.password}
