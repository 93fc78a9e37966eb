"""Pins, selections and other sources of maps."""

from rules.library.listing import listings
from rules.library.npcs import NpcTemplate
from rules.maps.pins import Pin
from rules.story.pages import prepared_with
from tests.scenarios import Case
from tests.scenarios.maps import Cellar, on_a_map


class Pinned(Cellar):
    """Its pin, which players have not been shown, differs in secret in every way."""

    def __init__(self, table, *, at=None, title=None):
        super().__init__(table)
        table.do("GM", "add_page", kind="handout", title=table.secret("Ledger", "Letter"), scene=self.scene)
        x, y = at or table.secret((200, 600), (800, 900))
        words = {"title": title or table.secret("Trapdoor", "Cache"), "text": title or table.secret("Deep", "Gold")}
        self.do("GM", "add_pin", x=x, y=y, page=prepared_with(table.table, self.scene)[-1], **words)
        self.pin = table.table.children(Pin, self.id)[0]

    def on_pin(self, **fields):
        return Case("GM", pin=self.pin, dialogs=[f"maps/dialogs/pin/{self.pin.id}"], **fields)


@on_a_map("add_pin")
def a_secret_pin(table):
    map = Pinned(table).id
    dialogs = [f"maps/dialogs/gm/new_pin/{map}/5/5"]
    return Case("GM", map=map, x=table.secret(5, 500), y=5, title=table.secret("Pit", "Key"), dialogs=dialogs)


@on_a_map("edit_pin")
def reworded(table):
    return Pinned(table).on_pin(text=table.secret("Locked", "Ajar"), page=0)


@on_a_map("move_pin")
def moved(table):
    return Pinned(table).on_pin(x=table.secret(50, 700), y=50)


@on_a_map("move_pin")
def out_of_the_fog_with_a_handout_still_unshown(table):
    board = Pinned(table, at=table.secret((1_200, 600), (1_800, 900)), title="Well")
    table.do("GM", "show_pin", pin=board.pin, shown=True)
    return board.on_pin(x=50, y=50)


@on_a_map("show_pin")
def shown_under_fog(table):
    return Pinned(table, at=table.secret((1_200, 600), (1_800, 900))).on_pin(shown=True)


@on_a_map("remove_pin")
def pulled_out(table):
    return Pinned(table).on_pin()


@on_a_map("set_blank_map")
def in_place_of_an_image(table):
    return Case("GM", scene=Pinned(table).scene, across=30, down=20)


@on_a_map("reuse_map")
def for_a_later_scene(table):
    board, later = Pinned(table), table.table.scenes("prepared")[0]
    return Case("GM", scene=later, source=board.id, dialogs=[f"maps/dialogs/gm/map/{later.id}"])


@on_a_map("place_saved_npc")
def a_mob_under_the_fog(table):
    board = Cellar(table)
    table.do("GM", "save_npc", character=board.guard)
    listing = listings(table.table, NpcTemplate)[-1]
    return board.case("GM", listing=listing, count=3, x=table.secret(1_200, 1_600), y=200)


@on_a_map("remove_tokens")
def several_taken_off(table):
    board = Cellar(table)
    return board.case("GM", characters=[board.guard, board.hidden])


@on_a_map("hide_together")
def several_hidden(table):
    board = Cellar(table)
    return Case("GM", characters=[board.guard, board.fogged, board.juniper], hidden=True)


@on_a_map("afflict_together")
def several_soaked(table):
    board = Cellar(table)
    characters = [board.guard, board.hidden, board.juniper]
    return Case("GM", characters=characters, label="Soaked", minutes=5, dialogs=[f"maps/dialogs/gm/afflict/{board.id}"])
