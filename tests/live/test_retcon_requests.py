from tests.live.stage import Stage
from tests.scenarios.common import harm, pony


def test_the_gms_card_lists_what_happens_after_the_request_and_no_player_is_sent_a_secret(staged):
    stage = Stage("roleplaying_is_magic")
    first = harm(stage)
    stage.open_pages([f"table/dialogs/entry/{first.id}"])
    stage.do("Juniper", "request_retcon", entry=first.id)

    stage.do("GM", "add_condition", character=pony(stage), label="Muddy")
    secret = stage.do("GM", "add_condition", character=stage.character("Lurker one"), label="Asleep")

    page = "".join(stage.browsers["GM"].panels.values())
    card = page[page.index("asks to retcon") : page.index("Retcon all 3")]
    assert "Muddy" in card
    assert "Asleep" in card
    assert f'"newest": {secret.id}' in card
    assert "This later action goes too" in stage.browsers["Juniper"].panels[f"table/dialogs/entry/{first.id}"]
    assert "Asleep" not in stage.browsers["Juniper"].everything
