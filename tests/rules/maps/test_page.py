from rules.engine import WoundTrack
from rules.maps.page import bars_of


def bars(table, pony):
    return [track.label for track in bars_of(table.view("Star"), pony)]


def test_a_token_shows_four_tracks_and_of_more_only_the_harmed(board, table):
    pony = board.pony()
    assert bars(table, pony) == ["Energy", "Courage", "Fortitude", "Willpower"]

    table.arrange(
        lambda draft: draft.add(WoundTrack, character=pony.id, key="luck", label="Luck", current=1, maximum=3)
    )

    assert bars(table, pony) == ["Luck"]
