"""Real servers with default durability, pinned to the first core, and this process on the last."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from tests.services.postgres import Postgres
from tests.services.redis import Redis
from tests.services.server import Server

CORES = sorted(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else []


def pin(process: int, cores: list[int]) -> None:
    for thread in Path(f"/proc/{process}/task").glob("*") if cores else ():
        os.sched_setaffinity(int(thread.name), cores)


@contextmanager
def scratch_data(*, postgres: bool = False) -> Iterator[Path]:
    """Points this process, and the servers that it starts, at a new store. Not in /tmp, which may be memory."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix=".bench-", dir=Path.cwd())))
        for name in [
            name for name in os.environ if name.startswith("PADDOCK_") or name in ("DATABASE_URL", "REDIS_URL")
        ]:
            del os.environ[name]
        os.environ.update(
            PADDOCK_DATA_DIR=str(folder / "data"),
            PADDOCK_RATE_LIMIT="0",
            DJANGO_SETTINGS_MODULE="vtt.settings",
            DJANGO_ALLOW_ASYNC_UNSAFE="1",
        )
        if postgres:
            cluster, redis = Postgres().start(), Redis().start()
            stack.callback(cluster.remove)
            stack.callback(redis.stop)
            os.environ.update(DATABASE_URL=cluster.new_database(), REDIS_URL=redis.url)

        import django

        django.setup()

        from django.db import connections

        from vtt.hosting.database import migrate

        migrate()
        stack.callback(connections.close_all)
        yield folder / "data"


@contextmanager
def serving(data: Path, processes: int = 1) -> Iterator[list[Server]]:
    servers = [Server(data) for _ in range(processes)]
    try:
        for place, server in enumerate(servers):
            core = CORES[place % len(CORES) :][:1] if CORES else []
            pin(os.getpid(), core)  # inherited by every thread that the server starts
            server.start()
        pin(os.getpid(), CORES[-1:])
        yield servers
    finally:
        pin(os.getpid(), CORES)
        for server in servers:
            server.kill()
        if faults := [server.output for server in servers if "Traceback" in server.output]:
            raise SystemExit(faults[0])


def megabytes(server: Server) -> float:
    return int(Path(f"/proc/{server.process.pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20
