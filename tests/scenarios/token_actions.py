"""Acting from a token, in each game that uses `TokenAction`. Every case has the tokens' cards open."""

from rules.common.characters import add_character
from tests.rules.maps.board import Board
from tests.scenarios import Case, scenario


class Field(Board):
    """The party in a column at x = 100, and facing it a mob of three Wolves."""

    def __init__(self, table, sheet=None):
        super().__init__(table)
        self.party = table.table.party
        sheet = sheet or usual_sheet(table)
        self.wolves = table.arrange(
            lambda draft: [add_character(draft, f"Wolf {n}", sheet, npc=True, scene=draft.scene_id) for n in (1, 2, 3)]
        )
        for x, side in ((100, self.party), (300, self.wolves)):
            for row, each in enumerate(side):
                table.do("GM", "place_tokens", map=self.id, characters=[each], x=x, y=100 + 200 * row)

    def case(self, seat, **fields):
        cards = [f"maps/dialogs/token/{self.id}/{each.id}" for each in (self.party[0], self.wolves[0])]
        return Case(seat, dialogs=[*cards, f"maps/dialogs/actions/{self.party[0].id}"], **fields)

    def by_the_player(self, **fields):
        return self.case("Juniper", character=self.party[0], target=self.wolves[0], **fields)

    def by_the_mob(self, **fields):
        return self.case("GM", character=self.wolves[0], with_mob=True, **fields)


def usual_sheet(table):
    return next(iter(table.table.system.npc_presets(table.table).values())).sheet


@scenario("tails_of_equestria", "take_on")
def a_pony_scuffles(table):
    return Field(table, usual_sheet(table).but(body=table.secret(8, 10))).by_the_player(dice=[2, 3])


@scenario("tails_of_equestria", "take_on")
def a_mob_joins(table):
    return Field(table, usual_sheet(table).but(body=table.secret(8, 10))).by_the_mob(dice=[2, 3, 4])


@scenario("roleplaying_is_magic", "menace")
def a_mob_threatens(table):
    field = Field(table)
    table.do("GM", "start_action")
    return field.by_the_mob(difficulty={"step": table.secret(10, 20), "hidden": True})


@scenario("roleplaying_is_magic", "hold_back")
def a_mob_waits(table):
    field = Field(table)
    table.do("GM", "start_action")
    return field.case("GM", character=field.wolves[0])


@scenario("roleplaying_is_magic", "oppose")
def a_pony_opposes(table):
    return Field(table, usual_sheet(table).but(body=table.secret(2, 5))).by_the_player(claim={"attributes": ["body"]})


@scenario("freeform", "roll_at")
def a_hit_that_harms(table):
    return Field(table).by_the_player(saved="Force", defence="Dodge", harm="Boat hook", dice=[3, 15, 2])


@scenario("freeform", "roll_at")
def a_mob_on_its_turn(table):
    field = Field(table)
    table.do("GM", "roll_initiative", dice=[1, 1, 1, 20, 1])
    return field.by_the_mob(saved="Force", number=12)


@scenario("magical_girl", "check_against")
def a_girl_strikes(table):
    field = Field(table)
    return field.by_the_player(claim={"using": next(iter(field.party[0].sheet.attributes.scores))})


@scenario("tecc", "oppose")
def a_mob_opposes(table):
    field = Field(table)
    return field.by_the_mob(target=field.party[0])
