from rules.systems.tails_of_equestria.character.editing import OwnTalent

from ..playing import refused


def test_new_words_go_back_to_the_gm(game, mossy):
    game.do("Juniper", "reword_sheet", character=mossy)
    assert game.asking == []
    game.do("Juniper", "reword_sheet", character=mossy, quirks={0: "", 1: "Snores"}, specialities={1: "Digging"})
    assert (game.sheet(mossy).quirks, game.sheet(mossy).talents[1].title) == (("Snores",), "Special Skill (Digging)")
    assert game.asking == ["sheet_review"]


def test_a_pony_keeps_a_quirk(game, mossy):
    with refused("at least one quirk"):
        game.do("Juniper", "reword_sheet", character=mossy, quirks={0: ""})


def test_the_gm_teaches_and_removes_talents(game, kite):
    game.do("GM", "teach_talent", character=kite, learn={"listed": "Locate"}, die=10)
    for learn, words in (({"own": "locate"}, "already on the sheet"), ({}, "Name the talent")):
        with refused(words):
            game.do("GM", "teach_talent", character=kite, learn=learn)
    game.do("GM", "forget_talent", character=kite, talent="Fly")
    assert [(each.title, each.die) for each in game.sheet(kite).talents] == [("Locate", 10)]


def test_a_talent_from_the_library_brings_its_numbers(game, goat):
    game.arrange(lambda table: OwnTalent(die="d8", reduction=2).give(table, goat, "Woolly coat", ""))
    game.do("GM", "hardship", characters=[goat], amount=5, cause="injury")
    assert (game.sheet(goat).talent("Woolly coat").die, game.stamina(goat)) == (8, 9)
