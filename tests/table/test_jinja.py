"""The faster Jinja2 must give what the stock one does."""

import jinja2
import pytest

from vtt.templating.fast_jinja import FastEnvironment


@jinja2.pass_context
def looked_up(context, name):
    return context[name]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ('{{ _("Hello") }} {% trans %}to {{ pony }}{% endtrans %}', "Hello to &lt;Star&gt;"),
        ('{% for n in [1] %}{% set inner = "here" %}{{ looked_up("inner") }}{% endfor %}', "here"),
        ("{% autoescape false %}{{ pony }}{% endautoescape %}{{ pony }}", "<Star>&lt;Star&gt;"),
        (
            "{% macro tag() %}<b>{{ caller() }}</b>{% endmacro %}{% call tag() %}{{ pony }}{% endcall %}",
            "<b>&lt;Star&gt;</b>",
        ),
        ("<pre>\n  kept\n</pre>", "<pre>\n  kept\n</pre>"),
    ],
)
@pytest.mark.parametrize("kind", [jinja2.Environment, FastEnvironment])
def test_rendering(kind, source, expected):
    environment = kind(autoescape=True, extensions=["jinja2.ext.i18n"])
    environment.install_null_translations(newstyle=True)

    assert environment.from_string(source).render(pony="<Star>", looked_up=looked_up) == expected
