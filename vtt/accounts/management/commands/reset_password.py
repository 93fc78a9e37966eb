from typing import Any

from axes.utils import reset
from django.contrib.auth.models import User
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils.crypto import get_random_string

from vtt.accounts.names import find_account, normalise_name

UNMISTAKABLE = "abcdefghjkmnpqrstuvwxyz23456789"


class Command(BaseCommand):
    help = "Give a GM's account a new password, and print it."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", nargs="+", help="the name the GM signs in with")

    def handle(self, *args: Any, **options: Any) -> None:
        name = " ".join(options["name"])
        account = find_account(name)
        if account is None:
            known = ", ".join(User.objects.order_by("username").values_list("username", flat=True))
            raise CommandError(f'No account is named "{name}". Accounts: {known or "none yet"}.')
        password = "-".join(get_random_string(4, UNMISTAKABLE) for _ in range(4))
        account.set_password(password)
        account.save(update_fields=["password"])
        reset(username=normalise_name(name))
        self.stdout.write(f"The password for {account.username} is now: {password}")
