"""A GM who replaces a player's link and opens it reads none of that seat's secrets."""

import pytest
from django.test import Client

from rules.engine import Refusal
from rules.story.notes import PrivateNote
from tests.archive.travel import exported
from tests.live.conftest import staged  # noqa: F401
from tests.live.stage import Stage
from vtt.campaigns.credentials import credential_for
from vtt.campaigns.links import invitation_path, seat_path
from vtt.chat.threads import all_threads
from vtt.chat.transcripts import FORMATS, Transcript
from vtt.table.access import admit


@pytest.fixture
def stage(staged):  # noqa: F811
    stage = Stage("freeform")
    for name in ("Juniper", "Star", "Star Petal"):
        open_link(stage, name)
    stage.whisper = stage.do("Star", "say", text="/w Juniper the quince hides it")
    stage.do("Star", "add_note", title="Marzipan", text="The miller did it")
    return stage


def open_link(stage, name):
    browser = Client()
    browser.table = browser.post(seat_path(stage.campaign, stage.seat(name))).url
    return browser


def replace(stage, name):
    stage.do("GM", "replace_seat_link", seat=stage.seat(name))
    return open_link(stage, name)


def confirm(stage, witness, name):
    stage.do(witness, "confirm_seat", seat=stage.seat(name), link=stage.seat(name).link)


def is_open(stage):
    return bool(stage.heard("Star", stage.whisper))


def test_secrets_are_sealed_everywhere_until_another_player_confirms(stage):
    browser = replace(stage, "Star")
    addresses = ["", "log?before=999", "search?q=quince", f"threads/{stage.table.scene.id}"]

    def showing():
        at = admit(credential_for(browser.session, None, stage.campaign, stage.seat("Star").id))
        transcript = "".join(FORMATS["md"][1](Transcript(at, "All", all_threads(at))))
        return {
            "hides it" in text for text in [transcript, *(browser.get(browser.table + each).text for each in addresses)]
        }

    assert showing() == {False}
    assert not stage.view("Star").children(PrivateNote, stage.seat("Star").id)

    confirm(stage, "Juniper", "Star")

    assert showing() == {True}
    assert stage.view("Star").children(PrivateNote, stage.seat("Star").id)


def test_a_sealed_seat_made_a_gm_exports_no_secrets(stage):
    replace(stage, "Star")
    stage.do("GM", "set_role", seat=stage.seat("Star"), role="gm")

    archive = b"".join(exported(stage, "Star").values())

    assert b"quince hides" not in archive
    assert b"Marzipan" not in archive


def test_a_sealed_seat_plays_but_touches_no_secret(stage):
    note = next(row for row in stage.table if isinstance(row, PrivateNote))
    replace(stage, "Star")

    stage.do("Star", "say", text="/w GM I am back")
    for command, fields, why in [
        ("edit_post", {"entry": stage.whisper.id, "text": "Forged"}, "no such"),
        ("delete_note", {"note": note}, "no such"),
        ("say", {"text": "/w Juniper remind me?"}, "sealed"),
        ("add_note", {"title": "New"}, "sealed"),
    ]:
        with pytest.raises(Refusal, match=why):
            stage.do("Star", command, **fields)


def test_the_gms_copy_of_the_link_dies_when_the_player_opens_it(stage):
    stage.do("GM", "replace_seat_link", seat=stage.seat("Star"))
    link, player, second_tap = seat_path(stage.campaign, stage.seat("Star")), Client(), Client()

    for browser in (player, second_tap):
        assert browser.post(link, {"key": "one page"}, follow=True).status_code == 200
    confirm(stage, "Juniper", "Star")

    assert Client().post(link, {"key": "another"}).status_code == 404
    assert player.get(link, follow=True).status_code == 200


def test_a_confirmation_is_of_one_opening_of_one_link(stage):
    replace(stage, "Star")
    asked_about = stage.seat("Star").link
    replace(stage, "Star")

    with pytest.raises(Refusal, match="replaced again"):
        stage.do("Juniper", "confirm_seat", seat=stage.seat("Star"), link=asked_about)


def test_the_gm_cannot_confirm_from_a_seat_of_their_own(stage):
    stage.do("GM", "add_seat", name="Added")
    open_link(stage, "Added")
    Client().post(invitation_path(stage.campaign, 0), {"name": "Invited"})
    replace(stage, "Star")
    stage.do("Star", "say", text="Now I have acted since they joined")
    replace(stage, "Star")

    for name in ("GM", "Star", "Added", "Invited"):
        with pytest.raises(Refusal, match="for Juniper and Star Petal to confirm"):
            confirm(stage, name, "Star")


def test_replacing_every_link_confirms_none(stage):
    for name in ("Juniper", "Star Petal", "Star"):
        replace(stage, name)

    assert not is_open(stage)
    with pytest.raises(Refusal, match="confirmed first"):
        confirm(stage, "Juniper", "Star")


def test_changing_the_other_players_roles_opens_nothing(stage):
    stage.do("GM", "set_role", seat=stage.seat("Juniper"), role="spectator")
    stage.do("GM", "set_role", seat=stage.seat("Star Petal"), role="gm")

    replace(stage, "Star")

    assert not is_open(stage)


@pytest.mark.parametrize("replaced_first", [True, False])
def test_with_no_other_player_the_secrets_open(stage, replaced_first):
    if replaced_first:
        replace(stage, "Star")
    for name in ("Juniper", "Star Petal"):
        stage.do("GM", "remove_seat", seat=stage.seat(name))
    if not replaced_first:
        replace(stage, "Star")

    assert is_open(stage)
