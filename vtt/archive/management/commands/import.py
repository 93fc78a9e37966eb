# ruff: noqa: N999 - Django names the command after the file
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.core.management.base import BaseCommand, CommandError

from rules.engine import Refusal
from vtt.accounts.names import find_account
from vtt.archive.importing import import_campaign
from vtt.campaigns.links import seat_path


class Command(BaseCommand):
    help = "Add a campaign from its archive, and print its owner's seat link."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="made by `paddock export`, or from a table's menu")
        parser.add_argument("--gm", metavar="NAME", help="the account that will own it (default: the host's)")

    def handle(self, *args: str, **options: Any) -> None:
        account = _account(options["gm"])
        try:
            with options["file"].open("rb") as file:
                campaign, owner = import_campaign(file, account)
        except (OSError, Refusal) as error:
            raise CommandError(f"Nothing was imported. {error}") from error
        self.stdout.write(f"{settings.PUBLIC_URL or 'http://127.0.0.1:8000'}{seat_path(campaign, owner)}")


def _account(name: str | None) -> int | None:
    if name is None:
        return User.objects.filter(is_superuser=True).values_list("pk", flat=True).first()
    account = find_account(name)
    if account is None:
        known = ", ".join(User.objects.order_by("username").values_list("username", flat=True))
        raise CommandError(f"No GM is called “{name}”. Accounts: {known or 'none'}.")
    return account.pk
