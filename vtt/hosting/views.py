import sys

from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.backends.db import SessionStore
from django.db import Error, connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.log import log_response
from django.views.decorators.http import require_safe

from vtt.hosting.full_disk import DISK_FULL, INSUFFICIENT_STORAGE, is_disk_full


@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
    except Error:
        return HttpResponse("The database does not answer.\n", content_type="text/plain", status=503)
    return HttpResponse("ok\n", content_type="text/plain")


def server_error(request: HttpRequest) -> HttpResponse:
    """Rendered with no user: the database may be what failed, and looking up the visitor would fail again."""
    stranger = HttpRequest()
    stranger.user, stranger.session = AnonymousUser(), SessionStore()
    if not is_disk_full(sys.exception()):
        return render(stranger, "500.html", status=500)
    if "text/html" in request.headers.get("Accept", ""):
        response = render(stranger, "507.html", {"why": DISK_FULL}, status=INSUFFICIENT_STORAGE)
    else:  # A page's script asked, and will show the words.
        response = HttpResponse(DISK_FULL, "text/plain; charset=utf-8", status=INSUFFICIENT_STORAGE)
    log_response("The disk is full: %s", request.path, response=response, request=request)  # in place of a traceback
    return response
