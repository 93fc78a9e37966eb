"""On macOS only F_FULLFSYNC reaches the disk. These tests stand in for that call."""

import errno
import os
from pathlib import Path

import pytest
from django.db import connection

import vtt
from vtt.hosting.data_folder import stored_secret_key
from vtt.uploads import storage

fcntl = pytest.importorskip("fcntl")


@pytest.fixture
def fully_flushed(monkeypatch):
    inodes = set()
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", lambda descriptor, _: inodes.add(os.fstat(descriptor).st_ino))
    return lambda *paths: {path.stat().st_ino for path in paths} <= inodes


def test_sqlite_flushes_fully(db):
    if connection.vendor != "sqlite":
        pytest.skip("PostgreSQL flushes for itself")
    with connection.cursor() as cursor:
        assert cursor.execute("PRAGMA fullfsync").fetchone() == (1,)


def test_an_upload_and_its_name_are_flushed_fully(fully_flushed, settings, tmp_path):
    settings.DATA_DIR = tmp_path

    storage.write(1, {"map.webp": b"pixels"}, ())

    assert fully_flushed(storage.folder(1) / "map.webp", storage.folder(1), storage.folder(1).parent, tmp_path)


def test_the_secret_key_and_its_name_are_flushed_fully(fully_flushed, tmp_path):
    stored_secret_key(tmp_path)

    assert fully_flushed(tmp_path / "secret-key", tmp_path)


def test_a_file_system_without_full_flushes_gets_plain_ones(fully_flushed, monkeypatch, tmp_path):
    def unsupported(*_):
        raise OSError(errno.ENOTSUP, "Operation not supported")

    plain = []
    monkeypatch.setattr(fcntl, "fcntl", unsupported)
    monkeypatch.setattr(os, "fsync", plain.append)

    stored_secret_key(tmp_path)

    assert len(plain) == 2


def test_nothing_else_calls_fsync():
    callers = [file.name for file in Path(vtt.__file__).parent.rglob("*.py") if b"os.fsync" in file.read_bytes()]
    assert callers == ["flushing.py"]
