from tests.live.conftest import staged  # noqa: F401
