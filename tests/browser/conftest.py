import pytest

from tests.browser.group import Group


@pytest.fixture
def new_group(chromium):
    """`new_group(server, "roleplaying_is_magic")` seats people at a sample campaign. Any fault fails the test."""
    groups = []

    def make(server, system=None):
        groups.append(Group(chromium, server, system))
        return groups[-1]

    yield make
    for group in groups:
        group.close()
    for group in groups:
        assert group.faults == []
        assert "Traceback" not in group.server.output, group.server.output
