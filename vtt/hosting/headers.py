from collections.abc import Callable

from django.http import HttpRequest, HttpResponseBase

CONTENT_SECURITY_POLICY = "; ".join(
    [
        "default-src 'self'",
        "script-src 'self'",
        "style-src 'self'",
        "img-src 'self' data: blob:",
        "object-src 'none'",
        "base-uri 'none'",
        "form-action 'self'",
        "frame-ancestors 'none'",
    ]
)
# OBS applies a source's Custom CSS as a <style> element. Style attributes stay forbidden.
POLICY_WITH_CUSTOM_CSS = f"{CONTENT_SECURITY_POLICY}; style-src-elem 'self' 'unsafe-inline'"

Responder = Callable[[HttpRequest], HttpResponseBase]


def security_headers(get_response: Responder) -> Responder:
    def respond(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        response.setdefault("Content-Security-Policy", CONTENT_SECURITY_POLICY)
        response.setdefault("Permissions-Policy", "camera=(), geolocation=(), microphone=()")
        response.setdefault("X-Robots-Tag", "noindex")
        response.setdefault("Cache-Control", "no-store")  # A page is one seat's view, and may hold its secrets.
        if request.is_secure():
            # Over plain HTTP a browser ignores this header and reports an error.
            response.setdefault("Cross-Origin-Opener-Policy", "same-origin")
        # One server may have players on an HTTPS tunnel and on the LAN, where a Secure cookie would be dropped.
        for cookie in response.cookies.values():
            cookie["secure"] = request.is_secure()
        return response

    return respond
