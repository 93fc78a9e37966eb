import pytest

from rules.engine import Refusal


def test_an_npcs_numbers_are_overridden_instead(game):
    with pytest.raises(Refusal, match="Override"):
        game.act(game.npc(), "buy_boost", boost="small")


def test_scene_long_bonuses_end_with_the_scene(game):
    game.pony(race="dragon", age="drake", bonuses={"experience": 3, "dragonheart": 4})
    game.do("GM", "add_scene", title="Later")

    game.do("GM", "go_live", scene=game.table.scenes("prepared")[0])

    assert game.character("Wren").sheet.bonuses.model_dump() == {"experience": 0, "dragonheart": 0}


def test_rewording_asks_for_approval_again(game):
    pony = game.pony(skills=[{"name": "Everything", "level": 2}])
    game.act(pony, "reword_sheet", purpose="To help")
    assert game.character("Wren").approved

    game.act(pony, "reword_sheet", skills={"0": "Knots"})

    reworded = game.character("Wren")
    assert (reworded.sheet.skills[0].model_dump(), reworded.approved) == ({"name": "Knots", "level": 2}, False)


@pytest.mark.parametrize(("edit", "reason"), [({"purpose": ""}, "Every pony"), ({"skills": {"1": "knots"}}, "twice")])
def test_rewording_keeps_the_sheet_valid(game, edit, reason):
    with pytest.raises(Refusal, match=reason):
        game.act(game.pony(skills=[{"name": "Knots"}, {"name": "Maps"}]), "reword_sheet", **edit)


def test_overriding_a_primary_moves_the_maxima(game, wren):
    game.do("GM", "override", character=wren, numbers={"sheet/0": 5})

    assert (game.table.track(wren, "energy").maximum, game.table.track(wren, "fortitude").maximum) == (7, 6)
