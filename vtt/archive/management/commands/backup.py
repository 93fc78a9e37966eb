from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from vtt.hosting.backups import back_up, backups_folder, dated


class Command(BaseCommand):
    help = "Save the database, the uploads and the secret key in one file, even during play."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", nargs="?", type=Path, help="a new file, or a folder (default: the data folder's)")

    def handle(self, *args: str, **options: Any) -> None:
        target = options["file"]
        if target is None or target.is_dir():
            target = (target or backups_folder()) / f"{dated('paddock')}.zip"
        if target.exists():
            raise CommandError(f"{target} already exists. Choose another name.")
        back_up(target)
        self.stdout.write(str(target))
