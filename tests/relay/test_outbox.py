"""What reaches the channel."""

import re

import pytest

from rules.engine import Seat
from vtt.relay.models import Message


def test_connecting_greets_the_channel_and_sends_nothing_older(new_table, discord):
    table = new_table()
    table.do("Star", "say", text="Said before")

    table.connect()
    table.drain()

    assert discord.texts == ["**The Lantern Street Thread** is now relayed here."]


def test_a_command_neither_sends_nor_queues(table, discord):
    table.do("Star", "say", text="Hello")

    assert (discord.requests, Message.objects.count()) == ([], 0)


def test_entries_arrive_once_each_and_in_order(table, discord):
    for number in range(25):
        table.do("Star", "say", text=f"Post {number}")

    table.drain()

    assert [text.split()[-1] for text in discord.texts] == [str(number) for number in range(25)]
    assert len(discord.requests) == 3


def test_a_long_post_arrives_whole(table, discord):
    table.do("Star", "say", text="lantern " * 2400)

    table.drain()

    assert " ".join(discord.texts).count("lantern") == 2400


def test_secrets_stay_at_the_table(table, discord):
    thief = table.character("The wick thief")
    table.do("Star", "say", text="/w Juniper psst")
    table.do("Star", "say", text="/gr d20")
    table.do("GM", "roll_freely", character=thief)
    table.do("GM", "call_check", characters=[thief])

    table.drain()

    assert discord.requests == []


def test_only_the_public_parts_of_a_message_are_relayed(table, discord):
    table.do("Star", "say", text="I nod.\n/w gm I pocket the gem\n/gr d20 palming\n/r d6 whistling\n/me leaves")

    table.drain()

    (text,) = discord.texts
    words = re.findall("nod|gem|palming|d20|whistling|leaves|whisper", text)
    assert words == ["nod", "whistling", "leaves"]


def test_a_part_deleted_while_discord_is_down_is_not_sent_and_the_rest_is(table, discord):
    post = table.do("Star", "say", text="/me nods\n/w gm psst\n/me blurts")
    discord.answers(503, {})
    table.after(2)

    table.do("Star", "delete_post", entry=post.id, part=2)
    table.drain()

    assert re.findall("nods|psst|blurts", " ".join(discord.texts)) == ["nods"]


def test_a_hidden_target_is_not_relayed(table, discord):
    table.do("GM", "call_check", characters=[table.character("Cobble")], target=173, hidden=True)

    table.drain()

    assert "Hidden difficulty" in discord.texts[0]
    assert "173" not in str(discord.texts)


def test_only_a_real_roll_carries_the_die(table, discord):
    table.do("Star", "say", text="[d20+2] and 🎲 d20 = 20", dice=[12])

    table.drain()

    (text,) = discord.texts
    assert text.count("🎲") == 1
    assert "🎲 d20 = 14" in text.replace("\\", "")


def test_what_was_retconned_before_its_turn_is_not_sent(table, discord):
    rolled = table.do("Star", "roll_freely", character=table.character("Cobble"), doing="Mistake")
    table.do("GM", "retcon", entry=rolled.id)

    table.drain()

    assert "Mistake" not in str(discord.texts)


def test_words_that_were_taken_back_before_their_turn_are_not_sent(table, discord):
    edited, deleted = (table.do("Star", "say", text="Regrettable") for _ in range(2))
    table.do("Star", "edit_post", entry=edited.id, text="Better")
    table.do("Star", "delete_post", entry=deleted.id)

    table.drain()

    assert "Better" in discord.texts[0]
    assert "Regrettable" not in str(discord.texts)


def test_a_reminder_follows_its_post_and_is_given_once(table, discord):
    table.do("GM", "say", text="[Roll 12 or higher to find the trail.]", voice="narrator")
    table.drain()
    table.do("Star", "answer_check", prompt=table.prompt, character=table.character("Cobble"))
    table.drain()

    post, reminder, roll = discord.texts
    assert "find the trail" in post
    assert reminder == "Waiting for **Juniper** (Tuppence), **Star** (Cobble) and **Star Petal** (Marginalia)."
    assert "Cobble" in roll


def test_a_player_is_reminded_again_once_their_sheet_is_approved(table, discord):
    cobble = table.character("Cobble")
    table.do("Star", "revise_sheet", character=cobble, species="Yak")
    table.do("GM", "call_check", characters=[cobble])
    table.drain()

    table.do("GM", "review_sheet", character=cobble, approve=True)
    table.drain()

    assert discord.texts.count("Waiting for **Star** (Cobble).") == 2


def test_a_turn_that_is_already_over_gets_no_reminder(table, discord):
    cobble = table.character("Cobble")
    table.do("GM", "call_check", characters=[cobble])
    table.do("Star", "answer_check", prompt=table.prompt, character=cobble)

    table.drain()

    assert "Waiting" not in str(discord.texts)


def test_a_turn_without_a_prompt_gets_a_reminder(new_table, discord, settings):
    settings.PUBLIC_URL = "https://table.example"
    table = new_table("roleplaying_is_magic")
    table.connect()
    table.do("GM", "start_action")
    table.drain()
    table.do("GM", "next_phase", leaving="gm")

    table.drain()

    assert "**Juniper** (Wren)" in discord.texts[-1]
    assert discord.texts[-1].endswith("<https://table.example>")


def test_a_name_stays_text(table, discord):
    table.arrange(lambda draft: draft.update(draft.find(Seat, table.seat("Star")), name="<@1> *x*"))
    table.do("GM", "call_check", characters=[table.character("Cobble")])

    table.drain()

    assert discord.texts[-1] == r"Waiting for **\<\@1\> \*x\*** (Cobble)."


def test_the_gm_can_keep_to_reminders(table, discord):
    table.request("GM", "post", "relay/choose", sends_reminders="on")
    table.do("GM", "call_check", characters=[table.character("Old Taper")])

    table.drain()

    assert discord.texts == ["Waiting for the GM."]


def test_the_gm_can_keep_to_entries(table, discord):
    table.request("GM", "post", "relay/choose", sends_entries="on")
    table.do("GM", "call_check", characters=[table.character("Cobble")])

    table.drain()

    assert len(discord.texts) == 1
    assert "Waiting" not in discord.texts[0]


def test_a_post_deleted_while_discord_is_down_is_not_sent_afterwards(table, discord):
    _, regretted = (table.do("Star", "say", text=text) for text in ("Before", "Regrettable"))
    discord.answers(503, {})
    table.after(2)
    assert "Regrettable" in str(Message.objects.get().body)

    table.do("Star", "delete_post", entry=regretted.id)
    table.do("Star", "say", text="After")
    table.drain()

    assert [text.split()[-1] for text in discord.texts[::2]] == ["Before", "After"]
    assert "Regrettable" not in str(discord.texts)


def test_switching_entries_off_stops_those_that_were_waiting(table, discord):
    table.do("Star", "say", text="Waiting in the outbox")
    discord.answers(503, {})
    table.after(2)

    table.request("GM", "post", "relay/choose", sends_reminders="on")
    table.drain()

    assert discord.texts == []


LONG = " ".join(f"w{number:04}" for number in range(2000))


def stall_after_the_first_part(table, discord):
    post = table.do("Star", "say", text=LONG)
    table.after(2)
    discord.answers(503, {})
    table.after(2)
    assert len(discord.texts) == 1
    return post


@pytest.mark.parametrize("edited", [f"{LONG} w9999", f"A new opening. {LONG}", LONG.replace("w1500 ", "")[600:]])
def test_a_long_post_edited_while_discord_is_down_goes_on_from_where_it_stopped(table, discord, edited):
    post = stall_after_the_first_part(table, discord)

    table.do("Star", "edit_post", entry=post.id, text=edited)
    table.drain()

    words = re.compile(r"w\d{4}").findall
    assert words(" ".join(discord.texts)) == sorted({*words(edited), *words(LONG[:600])})


def test_the_rest_of_a_deleted_post_is_not_sent(table, discord):
    post = stall_after_the_first_part(table, discord)

    table.do("Star", "delete_post", entry=post.id)
    table.do("Star", "say", text="After")
    table.drain()

    assert [text.split()[-1] for text in discord.texts[1:]] == ["After"]


@pytest.mark.parametrize("reminded_already", [True, False])
def test_an_edit_neither_repeats_a_reminder_nor_loses_one(table, discord, reminded_already):
    table.do("GM", "call_check", characters=[table.character("Cobble")])
    table.drain(2 if reminded_already else 0)
    post = table.do("Star", "say", text="Hmm")
    discord.answers(503, {})
    table.after(2)

    table.do("Star", "edit_post", entry=post.id, text="Aha")
    table.drain()

    assert discord.texts.count("Waiting for **Star** (Cobble).") == 1


@pytest.mark.parametrize(
    ("typed", "relayed"),
    [
        ("https://example.org/a_b?x=1", "<https://example.org/a_b?x=1>"),
        ("<https://example.org/a_b?x=1>", "<https://example.org/a_b?x=1>"),
        ("(see https://example.org/A_(b)?x=1&y=~2#c).", "(see <https://example.org/A_(b)?x=1&y=~2#c>)."),
        ("[a_b](https://example.org/a_b?x=1)", r"[a\_b](https://example.org/a_b?x=1)"),
        ("a_b **https://example.org/a_b**", r"a\_b **<https://example.org/a_b>**"),
    ],
)
def test_a_link_arrives_intact(table, discord, typed, relayed):
    table.do("Star", "say", text=typed)

    table.drain(1)

    assert discord.texts[0].endswith(relayed)
