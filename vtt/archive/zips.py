"""Reading a zip that anyone may have made, or that a desktop has unpacked and packed again inside a folder."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from rules.engine import Refusal
from vtt.uploads.storage import MEGABYTE

ENCRYPTED = 1


class TooLarge(Refusal):
    """Sound, as far as it was read, but over a limit."""


class Folder:
    """The files beside the manifest. zipfile never unpacks more of one than its stated size."""

    def __init__(self, zip: ZipFile, manifest: str, what: str) -> None:
        files = {each.filename.replace("\\", "/"): each for each in zip.infolist()}
        found = [name for name in files if name.rpartition("/")[2] == manifest]
        if len(found) != 1:
            raise Refusal(f"That is not one Paddock {what}: it should hold one {manifest}, and holds {len(found)}.")
        root = found[0].removesuffix(manifest)
        self._zip, self.count = zip, len(zip.infolist())
        self.members = {name.removeprefix(root): each for name, each in files.items() if name.startswith(root)}

    def check_size(self, names: list[str], what: str, megabytes: float) -> None:
        if sum(self.members[name].file_size for name in names if name in self.members) > megabytes * MEGABYTE:
            raise TooLarge(f"{what} is too large when unpacked. The limit is {megabytes:,} MB.")

    def open(self, name: str) -> IO[bytes]:
        member = self.members.get(name)
        if member is None:
            raise Refusal(f"{name} is missing from the zip.")
        if member.flag_bits & ENCRYPTED or member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise Refusal(f"{name} has a password or unusual compression. Pack it again as an ordinary zip.")
        if not 0 <= member.header_offset < self._zip.start_dir:  # zipfile would seek there unchecked
            raise BadZipFile(f"{name} is not where the zip says")
        return self._zip.open(member)

    def read(self, name: str, megabytes: float) -> bytes:
        self.check_size([name], name, megabytes)
        with self.open(name) as file:
            return file.read(self.members[name].file_size)

    def lines(self, name: str, megabytes: float) -> Iterator[tuple[str, bytes]]:
        """Each line that is not blank, with words for where it is."""
        with self.open(name) as file:
            most = int(min(megabytes * MEGABYTE, self.members[name].file_size + 1))
            for number, line in enumerate(iter(partial(file.readline, most), b""), 1):
                if len(line) >= most:
                    raise TooLarge(f"{name} line {number} is too long. The limit is {megabytes} MB.")
                if line.strip():
                    yield f"{name} line {number}", line


@contextmanager
def opened(file: IO[bytes], manifest: str, what: str) -> Iterator[Folder]:
    try:
        with ZipFile(file) as zip:
            yield Folder(zip, manifest, what)
    except (BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeDecodeError) as error:
        raise Refusal(f"That is not a Paddock {what}, or it is damaged or cut short ({error}).") from None
