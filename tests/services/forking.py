"""Servers and commands that start in a fifth of the time, each forked from a process that has done the slow imports."""

import multiprocessing
import os
import signal
import subprocess
import sys

from tests.services.server import Server

FORKS = multiprocessing.get_context("forkserver")
FORKS.set_forkserver_preload(["tests.services.preloaded"])


def become(arguments, env, stdout, stderr, compiled_templates):
    """As `python -c ARGUMENTS`."""
    from tests.services.preloaded import seed_the_dice, share_compiled_templates

    for stream, file in ((sys.stdout, stdout), (sys.stderr, stderr)):
        with file.open("ab") as opened:
            os.dup2(opened.fileno(), stream.fileno())
    os.environ.clear()
    os.environ.update(env)
    share_compiled_templates(compiled_templates)
    seed_the_dice()
    sys.dont_write_bytecode = True  # On a full disk, Python 3.11 would leave half a file for every later import.
    code, *rest = arguments
    sys.argv = ["-c", *rest]
    exec(code, {"__name__": "__main__"})


class Fork:
    """What `Server` needs of a `Popen`."""

    def __init__(self, command, *surroundings):
        self.args, self._process = command, FORKS.Process(target=become, args=(command[2:], *surroundings))
        self._process.start()
        self.pid, self.kill, self.terminate = self._process.pid, self._process.kill, self._process.terminate

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.poll()

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)


class ForkedServer(Server):
    """It starts from nothing, as a `Server` does, if it is `cold` or would import other code than the tests do."""

    cold = False

    def __init__(self, compiled_templates, data_dir, *arguments, **env):
        super().__init__(data_dir, *arguments, **env)
        self._compiled_templates, self._usual = compiled_templates, (self.program, None, os.environ.get("PYTHONPATH"))

    def rewind_dice(self):
        self.process.send_signal(signal.SIGUSR1)

    def _spawn(self, command, stdout, stderr):
        if self.cold or (self.program, self.folder, self.env.get("PYTHONPATH")) != self._usual:
            return super()._spawn(command, stdout, stderr)
        return Fork(command, self.env, stdout, stderr, self._compiled_templates)
