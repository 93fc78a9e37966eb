from rules.maps.tiles import tile_at, tiles_of


def corners(board, seat):
    return [(tile.left, tile.top) for tile in tiles_of(board.table.view(seat), board.map)]


def test_a_tile_that_is_all_fog_is_only_the_gms(board):
    board.fog((0, 0), (1_024, 1_500))

    assert corners(board, "Star") == [(1_024, 0), (1_024, 1_024)]
    assert len(corners(board, "GM")) == 4


def test_a_stroke_of_fog_changes_only_the_tile_that_it_touches(board):
    before = tiles_of(board.table.view("Star"), board.map)

    board.fog((0, 0), (100, 100))

    after = tiles_of(board.table.view("Star"), board.map)
    assert [old.version == new.version for old, new in zip(before, after, strict=True)] == [False, True, True, True]


def test_no_tile_starts_between_the_others(board):
    assert tile_at(board.table.view("GM"), board.map, 8, 0) is None
