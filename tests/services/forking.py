"""A server that restarts in a fraction of the time: each start is forked from a process that has loaded everything."""

import gc
import os
import signal
import subprocess
import sys
from importlib import import_module
from subprocess import PIPE

from tests.services.server import Server


class ForkedServer(Server):
    """`process` is the parent, which forks and kills in turn, once for each line of its input."""

    def launch(self):
        self._printed_before = len(self.output)
        if self.process is None:
            command = [sys.executable, "-m", __name__, "serve", "--port", str(self.port), *self.arguments]
            with self._log.open("ab") as log:
                self.process = subprocess.Popen(command, env=self.env, stdin=PIPE, stdout=PIPE, stderr=log, bufsize=0)
        self.process.stdin.write(b"start\n")
        return self

    def kill(self):
        self.process.stdin.write(b"kill\n")
        assert self.process.stdout.readline() == b"killed\n", self.output

    stop = kill

    def close(self):
        self.process.communicate()


def load_everything():
    os.environ["DJANGO_SETTINGS_MODULE"] = "vtt.settings"
    for module in ("vtt.hosting.serving", "vtt.asgi", "vtt.urls", "vtt.cli"):
        import_module(module)
    from django.db.migrations.loader import MigrationLoader

    from vtt.templating import _jinja, template_names

    MigrationLoader(None)
    for name in template_names():
        if "/dialogs/" not in name and ("systems/" not in name or "roleplaying_is_magic" in name):
            _jinja().get_template(name)


def serve_until_told():
    child = os.fork()
    if not child:
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
        sys.exit(import_module("vtt.cli").main())
    sys.stdin.readline()
    os.kill(child, signal.SIGKILL)
    os.waitpid(child, 0)
    print("killed", flush=True)


if __name__ == "__main__":
    load_everything()
    gc.freeze()
    while sys.stdin.readline():
        serve_until_told()
