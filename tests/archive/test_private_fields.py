"""A sheet's private fields leave with its player's file and printed sheet, and with nobody else's."""

from tests.uploads.pictures import Visitor


def test_a_dragons_points_are_in_its_players_file_and_print_alone(stage):
    dragon = stage.table.character(stage.view("Star").mine[0])
    sheet = dragon.sheet.but(race="dragon", dragon={"heritage": "draconic", "dragonheart": 47})
    stage.arrange(lambda table: table.update(dragon, sheet=sheet))
    owner, friend = Visitor(stage.campaign, "Star"), Visitor(stage.campaign, "Juniper")

    file = owner.get(f"characters/{dragon.id}.json").json()
    own_print, other_print = (each.get(f"sheet-{dragon.id}") for each in (owner, friend))
    stage.open_pages([f"table/dialogs/sheet/{dragon.id}"])

    assert file["sheet"]["data"]["dragon"]["dragonheart"] == 47
    assert (other_print.status_code, "47 points" in own_print.text, "47 points" in other_print.text) == (
        200,
        True,
        False,
    )
    assert {name for name, browser in stage.browsers.items() if "47 points" in browser.everything} == {"GM", "Star"}
