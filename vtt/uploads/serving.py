"""Sending an image to a seat whose view holds it."""

from django.http import Http404, HttpRequest, HttpResponse

from rules.images import LONGEST_SIDE, Format, Image
from vtt.table.access import SeatRequest

from .storage import folder


def serve(request: HttpRequest, at: SeatRequest, image: Image | None, size: str) -> HttpResponse:
    """An image that the seat may not see gets the same answer as one that does not exist."""
    known = next((each for each in LONGEST_SIDE if each == size), None)
    if image is None or known is None:
        raise Http404
    try:
        content = (folder(at.campaign) / image.file(known)).read_bytes()
    except FileNotFoundError:
        raise Http404 from None
    return image_response(content, image.format, lasting=request.GET.get("v") == image.version)


def image_response(content: bytes, format: Format, *, lasting: bool) -> HttpResponse:
    """`lasting`: the address names these very pixels. Even then, no cache but the browser's own may keep them."""
    caching = "private, max-age=31536000, immutable" if lasting else "private, no-cache"
    return HttpResponse(content, content_type=f"image/{format}", headers={"Cache-Control": caching})
