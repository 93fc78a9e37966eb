from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from rules.engine import Refusal, normalise_name
from vtt.archive.exporting import export_campaign
from vtt.campaigns.models import Campaign, Seat
from vtt.hosting.flushing import flush_file


class Command(BaseCommand):
    help = "Write one campaign's archive, with all that its owner may read."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("campaign", help="its name, or the number after /t/ in its address")
        parser.add_argument("file", type=Path, help="a new file, such as thistledown.paddock.zip")

    def handle(self, *args: str, **options: Any) -> None:
        campaign, target = _named(options["campaign"]), options["file"]
        owner = Seat.objects.get(campaign=campaign, owner=True)
        try:
            with target.open("xb") as file:
                try:
                    missing = export_campaign(campaign.pk, owner.id, file)
                    flush_file(file)
                except BaseException:
                    target.unlink()
                    raise
        except (OSError, Refusal) as error:
            raise CommandError(f"Cannot write {target}: {error}") from error
        for each in missing:
            self.stderr.write(f"Left out, since this server has lost it: {each.name} ({each.file})")
        self.stdout.write(str(target))


def _named(wanted: str) -> Campaign:
    campaigns = list(Campaign.objects.order_by("name"))
    found = [each for each in campaigns if normalise_name(wanted) in (normalise_name(each.name), str(each.pk))]
    if len(found) == 1:
        return found[0]
    choices = "".join(f"\n  {each.pk}  {each.name}" for each in found or campaigns) or " none."
    raise CommandError(
        f"{'Several campaigns are' if found else 'No campaign is'} called “{wanted}”. Choose from:{choices}"
    )
