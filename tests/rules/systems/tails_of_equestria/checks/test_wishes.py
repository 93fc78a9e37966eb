import pytest

from ..playing import refused


@pytest.mark.parametrize(("price", "payers"), [(1, 1), (3, 2), (5, 3)])
def test_one_token_from_each_payer_meets_the_price(game, mossy, price, payers):
    game.do("Juniper", "make_wish", character=mossy, change="I remembered the lamp")
    game.answer("price_wish", price=price)
    for pony in game.table.party[:payers]:
        with refused("do not meet"):
            game.answer("buy_wish", "Juniper")
        game.chip_in(pony)
    game.answer("buy_wish", "Juniper")
    assert sum(map(game.tokens, game.table.party)) == 12 - payers


def test_a_pony_has_one_wish_at_a_time_and_may_drop_it(game, mossy):
    game.do("Juniper", "make_wish", character=mossy, change="A lamp")
    game.do("Juniper", "make_wish", character=mossy, change="A rope")
    assert [prompt.question.change for prompt in game.table.prompts] == ["A rope"]
    with refused("not yours"):
        game.answer("withdraw_request", "Star")
    game.answer("withdraw_request", "Juniper")
    assert game.view("Star").prompts == []


def test_the_gm_awards_tokens_to_ponies_without_a_cap(game, mossy, goat):
    game.do("GM", "award_tokens", characters=[mossy, mossy], tokens=10)
    assert game.tokens(mossy) == 14
    with refused("is an NPC"):
        game.do("GM", "award_tokens", characters=[goat])
