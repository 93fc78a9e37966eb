from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.views.decorators.gzip import gzip_page
from whitenoise.middleware import WhiteNoiseMiddleware

from .build import installed_folders


class StaticFilesMiddleware(WhiteNoiseMiddleware):  # type: ignore[misc]
    """Serves static files from where they lie, so that there is nothing to collect or build."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        for folder in installed_folders("static/systems"):
            self.add_files(folder, prefix=f"{self.static_prefix}systems/")

    def immutable_file_test(self, path: str, url: str) -> bool:
        return True  # STATIC_URL holds a hash of them all.

    @staticmethod
    def serve(static_file: Any, request: HttpRequest) -> HttpResponseBase:
        # A byte range counts uncompressed bytes.
        respond = _read_whole if "Range" in request.headers else gzip_page(_read_whole)
        return respond(request, static_file)


def _read_whole(request: HttpRequest, static_file: Any) -> HttpResponse:
    """Under ASGI, Django would buffer whitenoise's synchronous stream anyway, and warn each time."""
    stream = WhiteNoiseMiddleware.serve(static_file, request)
    response = HttpResponse(stream.getvalue(), status=stream.status_code, headers=stream.headers)
    if stream.file_to_stream:
        stream.file_to_stream.close()
    return response
