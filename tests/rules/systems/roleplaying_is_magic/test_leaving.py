def test_a_retired_characters_requests_are_withdrawn(game, bramble):
    pony = game.pony("Pip", energy=1)
    game.act(pony, "propose_rest", track="energy", activity="A nap")
    game.state(pony)
    friends = game.state(bramble)

    game.act(pony, "retire_character")

    assert game.table.prompts == [friends]
