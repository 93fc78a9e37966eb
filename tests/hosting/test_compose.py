"""docker-compose.yml as Compose reads it. tests/faults/test_cluster.py runs the same parts without Docker."""

import json
import os
import shutil
import subprocess

import pytest

from tests.services.programs import ROOT, require
from vtt.hosting import configuration

FILLED_IN = {"PADDOCK_DOMAIN": "table.example.org", "POSTGRES_PASSWORD": "p@ss/word#1"}


def read(**env):
    plugin = (
        shutil.which("docker") and not subprocess.run(["docker", "compose", "version"], capture_output=True).returncode
    )
    command = (
        ["docker", "compose"] if plugin else [require("docker-compose", install="docker-compose (version 2 or newer)")]
    )
    command += ["--env-file", ".env.example", "config", "--format", "json"]
    return subprocess.run(command, cwd=ROOT, env={"PATH": os.environ["PATH"], **env}, capture_output=True, text=True)


@pytest.fixture(scope="module")
def services():
    finished = read(**FILLED_IN)
    assert (finished.returncode, finished.stderr) == (0, "")
    return json.loads(finished.stdout)["services"]


@pytest.fixture
def replicas(services):
    return [services[each.partition(":")[0]] for each in services["caddy"]["environment"]["PADDOCK_REPLICAS"].split()]


@pytest.mark.parametrize("name", FILLED_IN)
def test_there_is_no_default_password_or_domain(name):
    finished = read(**{other: value for other, value in FILLED_IN.items() if other != name})

    assert finished.returncode != 0
    assert name in finished.stderr


def test_only_caddy_can_be_reached_from_outside(services):
    assert [name for name, service in services.items() if service.get("ports")] == ["caddy"]


def test_replicas_share_their_data_and_wait_for_the_one_migration(services, replicas):
    assert len(replicas) > 1
    for replica in replicas:
        assert replica["volumes"] == services["migrate"]["volumes"]
        assert replica["depends_on"]["migrate"]["condition"] == "service_completed_successfully"


def test_paddock_accepts_the_replicas_settings(services, replicas, monkeypatch, tmp_path):
    environment = replicas[0]["environment"]
    for name, value in environment.items():
        monkeypatch.setenv(name, value)

    assert configuration.public_url() == "https://table.example.org"
    assert configuration.trusted_proxies("")
    assert configuration.database(tmp_path)["HOST"] in services
    assert configuration.redis_url() == environment["REDIS_URL"]
    assert environment["PGPASSWORD"] == services["postgres"]["environment"]["POSTGRES_PASSWORD"]
