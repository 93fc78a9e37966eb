"""Both answers follow from the address alone, so they need no seat and can hold no secret."""

from secrets import token_hex

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from rules.common.looks import default_look
from rules.engine import Appearance
from rules.looks import Look, look_in
from vtt.templating import template

from .colours import OF_PART
from .drawing import art_version, drawn

LONGEST_TEXT = 300
# The maker's tabs, each with its parts and their headings.
TABS = {
    "Mane": {"mane": "Style", "hair": "Colour", "streak": "Streak"},
    "Coat": {"coat": "Colour", "marking": "Markings"},
    "Face": {"mood": "Expression", "eyes": "Eyes"},
    "Kind": {"kind": "Kind", "horn": "Horns", "wings": "Wings"},
    "Outfit": {"hat": "Head", "glasses": "Glasses", "collar": "Neck", "backdrop": "Background"},
    "Cutie mark": {"mark": "Icon", "paint": "Colour of the mark and outfit", "trim": "Small icons"},
}
FOR_A_PERSON = {"Mane": "Hair", "Coat": "Skin", "Cutie mark": "Brooch"}


def _look(code: str) -> Look:
    try:
        return look_in(code)
    except ValueError as error:
        raise Http404(str(error)) from error


@require_safe
def image(request: HttpRequest, code: str) -> HttpResponse:
    caching = "public, max-age=31536000, immutable" if request.GET.get("v") == art_version() else "no-cache"
    return HttpResponse(drawn(_look(code)), content_type="image/svg+xml", headers={"Cache-Control": caching})


@require_safe
def maker(request: HttpRequest) -> HttpResponse:
    """The controls for one tab. Each holds the code of the look that it leads to."""
    name, race, mark, code = (request.GET.get(key, "")[:LONGEST_TEXT] for key in ("name", "race", "mark", "look"))
    appearance = Appearance(race, mark, rugged=bool(request.GET.get("rugged")))
    look = _look(code) if code else default_look(name, appearance)
    surprise = default_look(token_hex(), appearance._replace(race="girl" if look.kind == "person" else ""))
    tab = request.GET.get("tab", "")
    tabs = {key: parts for key, parts in TABS.items() if any(len(look.offered(part)) > 1 for part in parts)}
    page = template("portraits/maker.html").render(
        look=look,
        surprise=surprise.but(kind=look.kind, horn=look.horn, wings=look.wings),
        resettable=bool(code) and "name" in request.GET,
        tabs=tabs,
        tab=tab if tab in tabs else next(iter(tabs)),
        renamed=FOR_A_PERSON if look.kind == "person" else {},
        colours=OF_PART,
    )
    return HttpResponse(page)
