import lxml.html
import pytest
from django.test import Client

from tests.live.conftest import staged  # noqa: F401
from tests.live.stage import Stage
from vtt.campaigns.credentials import SeatCredential
from vtt.campaigns.links import seat_path
from vtt.table.access import admit


class Forum(Stage):
    """A sample campaign whose seats are reached by HTTP."""

    def __init__(self):
        super().__init__("roleplaying_is_magic")
        self.arrange(lambda table: [table.update(seat, claimed=True) for seat in table.seats])

    def device(self, *names, client=None):
        client = client or Client(HTTP_HOST="localhost")
        for name in names:
            client.post(seat_path(self.campaign, self.seat(name)))
        return client

    def path(self, name):
        return f"/t/{self.campaign}/{self.seat(name).id}/"

    def at(self, name):
        return admit(SeatCredential(self.campaign, self.seat(name).id, self.seat(name).link))

    def get(self, name, address, **query):
        return self.device(name).get(self.path(name) + address, query)

    def page(self, name, address, **query):
        return lxml.html.fromstring(self.get(name, address, **query).text)

    def say(self, name, text, **fields):
        return self.do(name, "say", text=text, **fields).id

    def found(self, name, words, **query):
        links = self.page(name, "search", q=words, **query).xpath("//li//a[starts-with(@href, '#posts/')]/@href")
        return [int(link.removeprefix("#posts/")) for link in links]

    def move_on(self, title):
        """Gives the scene that was left."""
        left = self.table.scene
        self.do("GM", "add_scene", title=title)
        self.do("GM", "go_live", scene=self.table.scenes("prepared")[-1])
        return left


@pytest.fixture
def new_forum(staged):  # noqa: F811
    return Forum


@pytest.fixture
def forum(new_forum):
    return new_forum()
