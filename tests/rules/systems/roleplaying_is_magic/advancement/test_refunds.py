import pytest

SPARK = {"aspects": ["Animate", "Forge", "Heat"], "ranges": ["contact"], "durations": ["instant"]}
ORDERS = [{"kind": "new_job"}, {"kind": "new_skill"}, {"kind": "new_spell", "design": SPARK}]


@pytest.fixture(params=[0, 1], ids=["for XP", "with a spell point"])
def pony(game, request):
    magic = {"aspects": ["Forge", "Heat"], "spell_points": request.param}
    pony = game.pony(race="unicorn", xp=60, magic=magic)
    return game.table.character(pony)


def review(game, pony, **verdict):
    return game.do("GM", "review_sheet", character=pony, **verdict)


@pytest.mark.parametrize("order", ORDERS)
def test_sending_a_purchase_back_refunds_it_and_its_levels(game, pony, order):
    game.act(pony, "advance", name="Spark", **order)
    game.act(pony, "advance", kind=order["kind"].removeprefix("new_"), choice="Spark")

    review(game, pony, approve=False)

    assert game.table.character(pony) == pony
    assert not game.table.prompts


@pytest.mark.parametrize("approve", [True, False])
@pytest.mark.parametrize("order", ORDERS)
def test_a_review_never_blocks_a_retcon(game, pony, order, approve):
    purchase = game.act(pony, "advance", name="Spark", **order)
    review(game, pony, approve=approve)

    game.do("GM", "retcon", entry=purchase.id)

    assert game.table.character(pony) == pony
    assert not game.table.prompts


def test_the_gm_sends_back_one_of_two_and_the_rest_stays(game, pony):
    for name in ("Jam", "Everything"):
        game.act(pony, "advance", kind="new_skill", name=name)
    game.act(pony, "advance", kind="primary", choice="mind")

    entry = review(game, pony, approve=False, keep=["the Skill Jam"], note="Too wide.")

    sheet = game.sheet(pony)
    assert ([each.name for each in sheet.skills], sheet.mind, sheet.xp) == (["Jam"], 4, 60 - 5 - 10)
    assert entry.events[0].text == "The GM sends back the Skill Everything (5 XP refunded) from Wren’s sheet. Too wide."


def test_a_purchase_that_was_renamed_is_still_refunded(game, pony):
    game.act(pony, "advance", kind="new_job", name="Spy")
    game.act(pony, "reword_sheet", jobs={0: "Scout"})

    review(game, pony, approve=False)

    assert game.sheet(pony) == pony.sheet
    assert not game.table.character(pony).approved


def test_a_retcon_of_something_later_does_not_slip_the_purchase_past_the_gm(game, pony):
    game.act(pony, "advance", kind="new_job", name="Spy")
    later = game.act(pony, "advance", kind="primary", choice="mind")
    review(game, pony, approve=False)

    game.do("GM", "retcon", entry=later.id)

    assert [each.label for each in game.prompt.question.purchases] == ["the Job Spy"]
