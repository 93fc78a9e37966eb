from typing import Any

from django.templatetags.static import static
from django.urls import reverse
from jinja2 import Environment


def url(name: str, *args: object) -> str:
    return reverse(name, args=args)


def environment(**options: Any) -> Environment:
    jinja = Environment(**options)
    jinja.globals.update(static=static, url=url)
    return jinja
