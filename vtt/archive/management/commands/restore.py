from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from rules.engine import Refusal
from vtt.archive.restoring import restore


class Command(BaseCommand):
    help = "Put a backup in place of everything on this server, and keep what it replaces."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="made by `paddock backup`")

    def handle(self, *args: str, **options: Any) -> None:
        try:
            kept = restore(options["file"])
        except Refusal as refusal:
            raise CommandError(str(refusal)) from refusal
        self.stdout.write(f"Restored. What it replaced is in {kept}")
