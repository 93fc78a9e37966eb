import shutil

import hypothesis
import pytest

from tests.services.chromium import launched_chromium
from tests.services.postgres import Postgres
from tests.services.redis import Redis
from tests.services.server import Server

hypothesis.settings.register_profile(
    "quick",
    derandomize=True,
    max_examples=50,
    deadline=None,
    suppress_health_check=[hypothesis.HealthCheck.too_slow],
)
hypothesis.settings.load_profile("quick")


@pytest.fixture(scope="session")
def postgres():
    cluster = Postgres().start()
    yield cluster
    cluster.remove()


@pytest.fixture(scope="session")
def redis():
    service = Redis().start()
    yield service
    service.stop()


@pytest.fixture(scope="session")
def chromium():
    with launched_chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def fresh_data(tmp_path_factory):
    """Makes data folders that are already migrated, which saves each server a second."""
    original = Server(tmp_path_factory.mktemp("migrated") / "data")
    original.run("clearsessions")
    return lambda: shutil.copytree(original.data_dir, tmp_path_factory.mktemp("server") / "data")


@pytest.fixture
def new_server(fresh_data):
    """Makes servers without starting them: `new_server("--public-url", url, REDIS_URL=redis.url)`."""
    servers = []

    def make(*arguments, **env):
        servers.append(Server(fresh_data(), *arguments, **env))
        return servers[-1]

    yield make
    for server in servers:
        server.kill()


@pytest.fixture
def start_server(new_server):
    return lambda *arguments, **env: new_server(*arguments, **env).start()


@pytest.fixture
def server(start_server):
    return start_server()


@pytest.fixture(scope="session")
def shared_server(fresh_data):
    """For tests that neither restart it nor mind what others have left in it."""
    server = Server(fresh_data())
    try:
        yield server.start()
    finally:
        server.kill()
