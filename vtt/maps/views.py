"""Taking a map's image, and handing it out in tiles. No address gives the stored file."""

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_safe

from rules.engine import Refusal
from rules.maps.entities import Map, mask_of
from rules.maps.grids import FEET, Grid
from rules.maps.measuring import map_of
from rules.maps.preparing import SetMap
from rules.maps.tiles import tile_at, version_of
from vtt.table.access import SeatRequest, seat_required
from vtt.uploads import storage
from vtt.uploads.receiving import DECODING, stored, upload_view, uploaded
from vtt.uploads.serving import image_response
from vtt.uploads.slots import WorkSlots

from . import tile_cache, universal_vtt
from .pixels import REDUCTIONS, fog_image, thumbnail_image, tile_image

MASKING = WorkSlots(2)  # bounds the memory of a burst of tiles, each of which takes a few milliseconds


@upload_view("gm")
def upload_map(request: HttpRequest, at: SeatRequest, scene: int) -> None:
    file, export = uploaded(request), None
    if (file.name or "").lower().endswith(universal_vtt.SUFFIXES):
        with DECODING.take():
            export = universal_vtt.read(file.read())
        file = export.picture(file.name)
    with stored(at, file, sizes=("full",), format="jpeg") as image:
        grid = export.grid(image.width) if export else None
        with DECODING.take():
            layout = export.layout((image.width, image.height), _feet_a_square(at, scene)) if export else None
            tile_cache.cut(at.campaign, image, at.table)
        at.submit(SetMap(scene=scene, image=image, grid=grid, covered="covered" in request.POST, layout=layout))


def _feet_a_square(at: SeatRequest, scene: int) -> float:
    """A file has no scale, so it takes that of the map which it replaces."""
    grid = old.grid if (old := map_of(at.table, scene)) else Grid()
    return grid.cell * grid.feet_per_pixel


def _seen(at: SeatRequest, id: int) -> Map:
    map = at.view.get(Map, id)
    if map is None:
        raise Http404
    return map


@require_safe
@seat_required
def tile(request: HttpRequest, at: SeatRequest, map: int, left: int, top: int, reduction: int) -> HttpResponse:
    """Always under the fog as it is now. The version in the address only tells the browser what it may keep."""
    part, image = tile_at(at.view, _seen(at, map), left, top), at.table.find(Map, map).image
    if part is None or image is None or reduction not in REDUCTIONS:
        raise Http404
    try:
        plain = tile_cache.plain_tile(at.campaign, image, left, top, at.table)
        with MASKING.take():
            content = tile_image(plain, part.mask, reduction, smeared=part.by_sight)
    except (OSError, KeyError):
        raise Http404 from None
    except Refusal as busy:
        return HttpResponse(str(busy), content_type="text/plain", status=503)
    return image_response(content, "jpeg", lasting=request.GET.get("v") == part.version)


@require_safe
@seat_required
def fog(request: HttpRequest, at: SeatRequest, map: int) -> HttpResponse:
    seen, mask = _seen(at, map), mask_of(at.view, map)
    if not mask.rows:
        raise Http404
    return image_response(fog_image(mask), "webp", lasting=request.GET.get("v") == version_of(seen, mask))


@require_safe
@seat_required
def thumbnail(request: HttpRequest, at: SeatRequest, map: int) -> HttpResponse:
    """For a GM to choose by. No other view holds the image."""
    image = _seen(at, map).image
    if image is None:
        raise Http404
    try:
        with MASKING.take():
            content = thumbnail_image(storage.folder(at.campaign) / image.file("full"))
    except OSError:
        raise Http404 from None
    except Refusal as busy:
        return HttpResponse(str(busy), content_type="text/plain", status=503)
    return image_response(content, "jpeg", lasting=request.GET.get("v") == image.version)


@require_safe
@seat_required
def movement(request: HttpRequest, at: SeatRequest, map: int, character: int) -> HttpResponse:
    """In the map's unit. A page asks as a drag begins, so that no move has to draw it for every token."""
    view, seen, mover = at.view, _seen(at, map), at.view.visible(character)
    if mover is None or not view.controls(mover):
        raise Http404
    feet = view.system.movement(view, view.unredacted(mover)) if seen.is_out_in(view.scene_id) else None
    if feet is None:
        return HttpResponse(status=204)
    return JsonResponse({name: each / FEET[seen.grid.unit] for name, each in feet._asdict().items()})
