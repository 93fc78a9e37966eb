"""Naming a file that the browser saves."""

from django.utils.http import content_disposition_header
from django.utils.text import slugify


def attachment(title: str, suffix: str) -> dict[str, str]:
    name = f"{slugify(title, allow_unicode=True) or 'untitled'}.{suffix}"
    return {"Content-Disposition": content_disposition_header(True, name) or ""}
