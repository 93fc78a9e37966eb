import pytest

from .playing import Game


@pytest.mark.parametrize("name", ["Wren", "Bramble", "Inkwell"])
def test_each_sample_character_could_be_made_in_the_builder(name):
    game = Game(sample=True)
    sheet = game.character(name).sheet
    choices = {"race": sheet.race, "age": sheet.age}
    base = game.preview("GM", "build_pony", **choices).stats
    choices |= {
        "points": {each: sheet.score(each) - base.score(each) for each in ("mind", "body", "heart")},
        "jobs": {each.name: each.model_dump() for each in sheet.jobs},
        "skills": {each.name: each.model_dump() for each in sheet.skills},
        "flight": {"aerobatics": 2, "weathercraft": 1},
        "aspects": sheet.magic.aspects if sheet.magic else [],
        **sheet.model_dump(include={"talents", "purpose", "cutie_mark", "element"}),
    }

    game.do("GM", "build_pony", name="Twin", **choices)

    twin = game.character("Twin")
    for spell in sheet.spells:
        if spell.name != "Telekinesis":
            design = spell.model_dump(exclude={"name", "level"})
            game.act(twin, "advance", kind="new_spell", name=spell.name, design=design)
        for _ in range(spell.level - 1):
            game.act(twin, "advance", kind="spell", choice=spell.name)

    assert game.character("Twin").sheet == sheet.but(newcomer=True)


def test_the_serpent_and_the_scenes_to_come_are_the_gms_secret():
    game = Game(sample=True)
    player = game.view("Juniper")

    assert [each.name for each in game.table.cast if not player.visible(each)] == ["Storm serpent"]
    assert (len(game.table.scenes("prepared")), player.scenes("prepared"), player.scene.notes) == (2, [], "")
