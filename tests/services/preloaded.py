"""What a `ForkedServer` is forked from. Nothing here reads a setting, so each fork still configures itself."""

import gc
import os
import pkgutil
import random
import secrets
import signal
import sys
from contextlib import suppress
from functools import partialmethod
from importlib import import_module

import jinja2
from django.conf import settings

import rules

MOST_SIDES = 1_000  # Ids are drawn from far more, and must stay random.
SLOW_IMPORTS = """
    autobahn.twisted.websocket bs4 channels.generic.websocket channels_redis.pubsub django.contrib.auth.hashers
    django.core.handlers.asgi django.core.management.commands.migrate django.db.backends.sqlite3.base
    django.db.migrations.executor django.forms django.template.backends.jinja2 django.views.generic environ httpx
    markdown_it PIL.Image psycopg psycopg_pool segno twisted.internet.asyncioreactor twisted.internet.endpoints
    twisted.web.http whitenoise.middleware platformdirs PIL.ImageCms PIL.ImageOps pydantic.type_adapter
    tests.services.forking vtt.cli vtt.templating
"""


class CompiledTemplates(jinja2.FileSystemBytecodeCache):
    def dump_bytecode(self, bucket):
        with suppress(OSError):  # Some tests fill the disk.
            super().dump_bytecode(bucket)


def share_compiled_templates(folder):
    jinja2.Environment.__init__ = partialmethod(jinja2.Environment.__init__, bytecode_cache=CompiledTemplates(folder))


def seed_the_dice():
    """So that a test takes one path, and `DICE_SEED=2 scripts/test` another. SIGUSR1 starts the sequence again."""
    seed, fair = os.environ.get("DICE_SEED", "1"), secrets.randbelow
    dice = random.Random(seed)
    secrets.randbelow = lambda bound: dice.randrange(bound) if bound <= MOST_SIDES else fair(bound)
    signal.signal(signal.SIGUSR1, lambda *_: dice.seed(seed))


for name in [*SLOW_IMPORTS.split(), *(each.name for each in pkgutil.walk_packages(rules.__path__, "rules."))]:
    import_module(name)
assert "twisted.internet.reactor" not in sys.modules, "forks would share one event loop"
assert not settings.configured, "forks would share one data folder"
gc.freeze()
gc.set_threshold(20_000, 20, 100)
