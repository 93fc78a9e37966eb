import json
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.core.management.base import BaseCommand, CommandError

from rules.engine import Refusal, Seat, systems
from vtt.campaigns.links import seat_path
from vtt.lobby.founding import found_sample
from vtt.table import snapshots


class Command(BaseCommand):
    help = "Add sample campaigns and print their seat links."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--system", metavar="KEY", help=f"only this game: {', '.join(systems())}")
        parser.add_argument("--json", action="store_true", help="print JSON, with links as paths")

    def handle(self, *args: str, **options: Any) -> None:
        host = User.objects.filter(is_superuser=True).values_list("pk", flat=True).first()
        try:
            samples = {
                key: found_sample(key, "GM", host) for key in ([options["system"]] if options["system"] else systems())
            }
        except Refusal as refusal:
            raise CommandError(str(refusal)) from refusal
        if options["json"]:
            self.stdout.write(json.dumps([_links(key, campaign) for key, campaign in samples.items()]))
            return
        for campaign in samples.values():
            table = snapshots.current(campaign)
            self.stdout.write(f"{table.campaign.name} ({table.system.name})")
            for seat in table.seats:
                self.stdout.write(
                    f"  {seat.name:<12}{settings.PUBLIC_URL or 'http://127.0.0.1:8000'}{seat_path(campaign, seat)}"
                )


def _links(system: str, campaign: int) -> dict[str, object]:
    seats: list[Seat] = list(snapshots.current(campaign).seats)
    gm, players, spectators = (
        [seat_path(campaign, seat) for seat in seats if seat.role == role] for role in ("gm", "player", "spectator")
    )
    return {"system": system, "gm": gm[0], "players": players, "spectator": spectators[0]}
