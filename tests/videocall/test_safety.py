import pytest
from django.forms.models import model_to_dict

from rules.engine import Refusal
from rules.videocall.link import video_link
from tests.live.conftest import staged  # noqa: F401
from tests.live.stage import Stage
from tests.rules.sandbox import Sandbox
from vtt.videocall.page import spotlight


@pytest.mark.usefixtures("staged")
@pytest.mark.parametrize(("command", "fields"), [("pause", {}), ("add_boundary", {"kind": "line", "text": "Spiders"})])
def test_what_is_stored_is_the_same_whoever_sent_it(command, fields):
    stored = []
    for seat in ("Juniper", "Star", "GM"):
        stage = Stage("roleplaying_is_magic")
        stage.open_pages()
        stage.send(seat, command, fields, key=f"from-{seat}")
        stored.append(model_to_dict(stage.log.rows.latest("id"), exclude=["campaign", "pk"]))

    assert stored[0]["command"] == command
    assert stored[0] == stored[1] == stored[2]


@pytest.mark.usefixtures("staged")
def test_the_spotlight_lists_the_quietest_first_and_gives_no_whisper_away():
    stage = Stage("roleplaying_is_magic")
    stage.do("Juniper", "say", text="Me first")
    stage.do("Star", "say", text="/w Juniper psst")
    stage.do("GM", "give_spotlight", seat=stage.seat("Star Petal"))

    assert [wait.seat.name for wait in spotlight(stage.view("GM"), stage.campaign) if not wait.since] == ["Star"]
    assert spotlight(stage.view("GM"), stage.campaign)[0].seat.name == "Star"


@pytest.mark.parametrize(
    "typed", ["javascript:alert(1)", "javascript://a.b/%0aalert(1)", "our call", "http://[", "zoom"]
)
def test_a_video_link_is_a_web_address(typed):
    with pytest.raises(Refusal, match="not a web address"):
        Sandbox("roleplaying_is_magic").do("GM", "set_video_link", address=typed)


def test_a_video_link_may_be_pasted_without_its_scheme():
    table = Sandbox("roleplaying_is_magic")

    table.do("GM", "set_video_link", address=" meet.example.org/abc ")

    assert video_link(table.view("Star")).address == "https://meet.example.org/abc"
