"""An account's name keeps its spelling, and matches in any case and spacing."""

import unicodedata

from django.contrib.auth.models import User


def tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).split())


def normalise_name(name: str) -> str:
    return tidy(name).casefold()


def find_account(name: str) -> User | None:
    # Compared here, since SQLite ignores case in ASCII only. There is one row for each GM.
    wanted = normalise_name(name)
    matches = [
        key for key, username in User.objects.values_list("pk", "username") if normalise_name(username) == wanted
    ]
    return User.objects.filter(pk__in=matches).first()
