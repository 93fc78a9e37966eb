import random
from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

from rules.engine import Refusal
from rules.systems.magical_girl.harm.tracks import full_stamina, sleep_lost

from .school import School


def moves(girl, number):
    return [
        ("check", {"character": girl, "claim": {"using": "Fitness", "effort": True}}),
        ("start_outbreak", {"characters": [girl], "disease": f"No. {number}", "virulence": number, "roll_now": True}),
        ("skip_time", {"hours": number * 7}),
        ("rest", {"character": girl}),
        ("take_a_break", {"characters": [girl], "hours": number}),
        ("pass_the_night", {"hours": {girl: number}}),
        ("transform", {"character": girl, "transformed": number % 2 == 0}),
        ("edit_settings", {"house_rules": {"magical_stamina": number < 5, "short_sleep": number % 2 == 0}}),
    ]


@given(st.lists(st.tuples(st.integers(0, 2), st.integers(0, 7), st.integers(0, 10)), max_size=25), st.integers(0, 99))
def test_tracks_stay_in_bounds_and_time_heals_all_that_disease_took(script, seed):
    school, dice = School(sample=True), random.Random(seed)

    def die(sides):
        return dice.randint(1, sides)

    for who, move, number in script:
        command, fields = moves(school.table.party[who], number)[move]
        with suppress(Refusal):
            school.do("GM", command, dice=die, **fields)
        for girl in school.table.party:
            stamina, most = school.stamina(girl)
            assert (
                0
                <= stamina
                <= most
                == max(0, full_stamina(school.table, girl.sheet) - sleep_lost(school.table, girl.id))
            )

    school.skip(die, days=365)

    for girl in school.table.party:
        health = [track for key, track in school.table.tracks(girl).items() if key.startswith("hp")]
        assert all(track.current == track.maximum for track in health)
        assert school.table.effects(girl) == []
