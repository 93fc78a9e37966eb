from rules.engine.gestures import parse_gesture


def test_a_ping_names_its_sender_to_those_who_see_the_map(board, table):
    ping, sender = parse_gesture("ping_map", {"map": board.id, "at": [5, 5]}), table.seat("Star").id
    assert ping.shown(table.view("Juniper"), sender)["who"] == "Star"

    board.do("GM", "show_map", shown=False)

    assert ping.shown(table.view("Juniper"), sender) is None


def test_a_gesture_that_makes_no_sense_is_dropped():
    assert parse_gesture("ping_map", {"at": "here"}) is None
