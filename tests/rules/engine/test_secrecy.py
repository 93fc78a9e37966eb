"""What a view holds of a game's own sheets and states."""

from typing import Annotated

import pytest

from rules.engine import CampaignState, Character, Effect, Private, Record, SceneState, Sheet, Who, schedule
from rules.engine.private import without_private
from rules.engine.render_cache import PER_SEAT
from rules.engine.table import Step
from rules.systems.fallout_equestria.harm.healing import Rests
from rules.table.overrides import numbers
from tests.rules.sandbox import Sandbox

OUTSIDERS = ("Juniper", "Onlooker")


class UndeclaredSheet(Sheet):
    luck: int


class EmptySheet(Sheet):
    pass


class UndeclaredRound(SceneState):
    ambush: int


class UndeclaredPlot(CampaignState):
    culprit: str


class Vice(Record):
    name: str = ""
    depth: Annotated[int, Private] | None = None


class Rogue(Record):
    vices: tuple[Vice, ...] = ()
    debts: dict[str, Vice | None]


class Curse(Effect):
    by: Who
    strength: Annotated[int, Private] = 0


def written(table, row, **changes):
    """Past the game's `settle`, which would not know these types."""
    table.table = table.table.after([Step(row, row.but(**changes))])


def test_a_state_is_the_gms_until_its_game_shows_it():
    table = Sandbox("tecc", sample=True)
    written(table, table.table.scene, state=UndeclaredRound(ambush=3))
    written(table, table.table.campaign, state=UndeclaredPlot(culprit="The miller"))

    assert (table.view("GM").scene.state.ambush, table.view("GM").campaign.state.culprit) == (3, "The miller")
    assert (table.view("Star").scene.state, table.view("Star").campaign.state) == (None, None)


def test_a_sheet_is_its_players_and_the_gms_until_its_game_shows_it():
    table = Sandbox("tecc", sample=True)
    own = table.view("Star").mine[0]
    written(table, table.table.character(own), sheet=UndeclaredSheet(luck=7))

    sheets = [table.view(seat).character(own).sheet for seat in ("GM", "Star", *OUTSIDERS)]

    assert sheets == [UndeclaredSheet(luck=7), UndeclaredSheet(luck=7), None, None]


def test_a_sheet_with_no_fields_needs_no_declaration():
    table = Sandbox("tecc", sample=True)
    written(table, table.table.party[0], sheet=EmptySheet())

    assert table.view("Onlooker").party[0].sheet == EmptySheet()


def test_private_fields_are_left_out_at_any_depth():
    rogue = Rogue(vices=[Vice(name="Dice", depth=3)], debts={"Inn": Vice(depth=2), "Mill": None})

    assert without_private(rogue) == Rogue(vices=[Vice(name="Dice")], debts={"Inn": Vice(), "Mill": None})


def test_an_effect_keeps_its_private_fields_and_hidden_characters_from_players():
    table = Sandbox("tecc", sample=True)
    pony = table.table.party[0]
    witch = table.arrange(lambda draft: draft.add(Character, name="Witch", npc=True, hidden=True))
    table.arrange(lambda draft: schedule(draft, pony, Curse(by=witch.who, strength=4), after=60))

    [timed] = table.view("Star").effects(pony)

    assert (timed.effect.by.name, timed.effect.strength) == ("Something unseen", 0)


def with_a_dragon():
    table = Sandbox("roleplaying_is_magic", sample=True)
    own = table.table.character(table.view("Star").mine[0])
    sheet = own.sheet.but(race="dragon", dragon={"heritage": "draconic", "dragonheart": 3})
    return table, table.arrange(lambda draft: draft.update(own, sheet=sheet))


def test_a_dragons_points_reach_only_its_player_and_the_gm():
    table, dragon = with_a_dragon()
    before = [table.all_seen_by(seat) for seat in OUTSIDERS]

    table.do("GM", "tempt", character=dragon)

    assert [table.all_seen_by(seat) for seat in OUTSIDERS] == before
    points = [table.view(seat).unredacted(dragon).sheet.dragon.dragonheart for seat in ("GM", "Star", *OUTSIDERS)]
    assert points == [3 + dragon.sheet.heart] * 2 + [0, 0]


def test_a_dragon_in_the_party_leaves_its_panels_shared():
    view = with_a_dragon()[0].view("Star")

    assert view.record(lambda: (view.cast, view.scene, view.campaign)).scope != PER_SEAT


FIGHTS = {"fallout_equestria": "start_fight", "freeform": "roll_initiative", "roleplaying_is_magic": "start_action"}


@pytest.mark.parametrize("game", FIGHTS)
def test_a_hidden_npc_in_a_fight_is_nowhere_in_a_players_view(game):
    table = Sandbox(game, sample=True)
    npc = next(each for each in table.table.cast if each.npc and each.sheet)
    table.arrange(lambda draft: draft.update(npc, hidden=True))

    table.do("GM", FIGHTS[game], dice=lambda sides: 1)

    for seat in OUTSIDERS:
        assert table.view(seat).scene.state.round == 1
        assert str(npc.id) not in table.all_seen_by(seat)


def test_a_fallout_player_gets_the_true_order_and_no_npcs_roll_or_agility():
    table = Sandbox("fallout_equestria", sample=True)
    table.arrange(lambda draft: [draft.update(each, hidden=False) for each in draft.cast])
    table.do("GM", "start_fight", dice=lambda sides: 50)
    tied = [
        place.but(rolled=50, shift=-5, agility=9 - n // 2) for n, place in enumerate(table.table.scene.state.places)
    ]
    table.arrange(lambda draft: draft.set_scene_state(draft.scene.state.but(places=tied)))

    shown = table.view("Star").scene.state.places
    npcs = [place for place in shown if table.table.character(place.character).npc]

    assert {(place.rolled, place.shift) for place in npcs} == {(45, 0)}
    assert [place.agility for place in shown] == [place.agility - tied[-1].agility for place in tied]


def test_an_override_is_told_to_those_who_can_see_the_number():
    table, dragon = with_a_dragon()
    paths = {number.label: number.path for number in numbers(table.table, dragon)}

    entry = table.do("GM", "override", character=dragon, numbers={paths["Dragonheart"]: 9, paths["XP"]: 9})

    assert [event.label for event in table.heard("Star", entry)] == ["Dragonheart", "XP"]
    assert [event.label for event in table.heard("Juniper", entry)] == ["XP"]


def test_a_rest_does_not_name_its_hidden_medic():
    table = Sandbox("fallout_equestria", sample=True)
    patient = table.table.party[0]
    medic = table.arrange(lambda draft: draft.add(Character, name="Doc", npc=True, hidden=True))
    table.arrange(lambda draft: schedule(draft, patient, Rests(medic=medic.id), after=60))

    [timed] = table.view("Star").effects(patient, Rests)

    assert str(medic.id) not in table.all_seen_by("Star")
    assert timed.effect.label.startswith("Rest heals 2")
