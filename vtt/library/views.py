from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from rules.engine import Refusal
from rules.library.packs import ImportListings, arrivals, read_pack, write_pack
from vtt.table.access import Seated, seated, turned_away
from vtt.uploads.downloads import attachment
from vtt.uploads.receiving import uploaded

from .page import MOST_MEGABYTES
from .spreadsheets import Reading, read_tools, template_for


@require_safe
@seated
def pack(request: HttpRequest, at: Seated) -> HttpResponse:
    if not at.view.is_gm:
        return turned_away(request, "Only the GM can export the library.", 403)
    headers = attachment(f"{at.table.campaign.name} library", "json")
    return HttpResponse(write_pack(at.view), "application/json; charset=utf-8", headers=headers)


@require_safe
@seated
def tool_template(request: HttpRequest, at: Seated) -> HttpResponse:
    return HttpResponse(template_for(at.table.system), "text/csv; charset=utf-8", headers=attachment("tools", "csv"))


def _read(request: HttpRequest, at: Seated) -> Reading:
    file = uploaded(request, MOST_MEGABYTES)
    if (file.name or "").lower().endswith(".json"):
        return Reading(read_pack(file.read(), at.table.system))
    return read_tools(file.read(), at.view)


@require_POST
@seated
def upload(request: HttpRequest, at: Seated) -> HttpResponse:
    """Says what a file holds. Sent again with `confirm`, it is imported."""
    if not at.view.is_gm:
        return render(request, "library/outcome.html", {"refusal": "Only the GM can import."}, status=403)
    try:
        reading = _read(request, at)
        if "confirm" in request.POST and not reading.bad_rows:
            command = ImportListings(listings=reading.listings, replace=request.POST["confirm"] == "replace")
            return render(request, "library/outcome.html", {"refusal": "", "count": len(at.submit(command).changes)})
        found = {"reading": reading, "arrivals": arrivals(at.view, reading.listings), "game": at.table.system}
        return render(request, "library/file.html", found)
    except Refusal as refusal:
        return render(request, "library/outcome.html", {"refusal": refusal})
