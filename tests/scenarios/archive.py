from tests.scenarios import Case
from tests.scenarios.common import common, pony


def traveller(table):
    return {"name": "Wayfarer", "sheet": pony(table).model_dump(mode="json")["sheet"]}


@common("import_character")
def a_player_brings_their_own(table):
    backstory = table.secret("A runaway", "An heir")
    track = {"key": "energy", "label": "Energy", "current": 1, "maximum": 4}
    return Case("Star", **traveller(table), backstory=backstory, tracks=[track], insiders=["Star"])


@common("import_character")
def the_gm_brings_a_hidden_npc(table):
    return Case("GM", npc=True, hidden=True, name=table.secret("Grimtooth", "Sly"))
