"""Every command, from every kind of visitor, at every seat's address."""

import tomllib
from pathlib import Path
from unittest.mock import patch

import pytest
from django.contrib.auth import SESSION_KEY

from rules.engine import Refusal, commands
from vtt.campaigns.credentials import credential_for
from vtt.table import snapshots
from vtt.table.pipeline import Request, submit

LISTED = tomllib.loads(Path(__file__).with_name("senders.toml").read_text())
VISITORS = {"server": [], "gm": ["gm"], "player": ["gm", "player"]}
EXPECTED = {
    f"{game}.{name}".removeprefix("common."): {(visitor, visitor) for visitor in VISITORS[sender]}
    for game, senders in LISTED.items()
    for sender, names in senders.items()
    for name in names.split()
}


def ours():
    return {tag: kind for tag, kind in commands().items() if kind.game != "tests"}


def test_every_command_has_an_expectation():
    assert ours().keys() == EXPECTED.keys()


def passes(site):
    """What each visitor's socket would hold at each seat's address."""
    for visitor, browser in site.browsers.items():
        session = browser.session
        account = int(session[SESSION_KEY]) if SESSION_KEY in session else None
        for address in ("gm", "player", "spectator", "removed"):
            yield (visitor, address), credential_for(session, account, site.campaign, site.seats[address].id)


def reaches_the_rules(credential, kind):
    with pytest.raises(Refusal) as refused:
        submit(Request(credential.campaign, kind.model_construct(), credential))
    return str(refused.value) == "Reached"


def test_a_command_reaches_its_rules_only_from_those_expected_and_only_at_their_own_seats(site):
    held, table, allowed = dict(passes(site)), snapshots.current(site.campaign), {}

    with patch.object(snapshots, "cached", lambda campaign: table):  # A test's transaction never fills the cache.
        for tag, kind in ours().items():
            with patch.object(kind, "decide", side_effect=Refusal("Reached")):
                allowed[tag] = {who for who, credential in held.items() if reaches_the_rules(credential, kind)}

    assert allowed == EXPECTED
