"""Sending a zip that is too large to hold in memory."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import ExitStack
from tempfile import TemporaryFile
from typing import IO

from django.conf import settings
from django.http import StreamingHttpResponse

from vtt.uploads.downloads import attachment
from vtt.uploads.storage import MEGABYTE


def zip_download(title: str, suffix: str, write: Callable[[IO[bytes]], object]) -> StreamingHttpResponse:
    with ExitStack() as unless_sent:
        file = unless_sent.enter_context(TemporaryFile(dir=settings.DATA_DIR))  # the system's may be held in memory
        write(file)
        unless_sent.pop_all()
    headers = attachment(title, suffix) | {"Content-Length": str(file.tell())}
    return StreamingHttpResponse(_pieces(file), "application/zip", headers=headers)


async def _pieces(file: IO[bytes]) -> AsyncIterator[bytes]:
    """Under ASGI, `FileResponse` reads the whole file before it sends any."""
    with file:
        file.seek(0)
        while piece := await asyncio.to_thread(file.read, MEGABYTE // 4):
            yield piece
