from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from rules.engine import Character, Scene
from rules.images import Size
from rules.story.pictures import AddPicture, Picture, picture_owner
from vtt.table.access import SeatRequest, seat_required
from vtt.uploads.receiving import stored, upload_view, uploaded
from vtt.uploads.serving import serve


@upload_view("player")
def upload_picture(request: HttpRequest, at: SeatRequest, owner: int) -> None:
    on_a_page = not isinstance(picture_owner(at.view, owner), Character | Scene)  # refuses before any decoding
    sizes: tuple[Size, ...] = ("small", "medium", "full") if on_a_page else ("small", "medium")
    with stored(at, uploaded(request), sizes) as image:
        at.submit(AddPicture(owner=owner, image=image, whole_mob="whole_mob" in request.POST))


@require_safe
@seat_required
def picture(request: HttpRequest, at: SeatRequest, id: int, size: str) -> HttpResponse:
    row = at.view.get(Picture, id)
    return serve(request, at, row.image if row else None, size)


@require_safe
@seat_required
def portrait(request: HttpRequest, at: SeatRequest, character: int, size: str) -> HttpResponse:
    rows = at.view.children(Picture, character)
    return serve(request, at, rows[0].image if rows else None, size)
