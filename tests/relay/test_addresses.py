import pytest

from rules.engine import Refusal
from tests.relay.stand_in import ADDRESS, TOKEN, WEBHOOK
from vtt.relay.addresses import read_address

THREAD = "200000000000000002"


@pytest.mark.parametrize(
    "pasted",
    [
        ADDRESS,
        f"  <{ADDRESS}/>\n",
        f"{ADDRESS}?wait=true",
        f"HTTPS://Discord.com/api/v10/webhooks/{WEBHOOK}",
        f"https://canary.discordapp.com/api/webhooks/{WEBHOOK}",
        f"discord.com/api/webhooks/{WEBHOOK}",
    ],
)
def test_discords_spellings_name_the_same_webhook(pasted):
    assert read_address(pasted) == (WEBHOOK, "")


@pytest.mark.parametrize(
    "pasted",
    [
        "",
        f"http://discord.com/api/webhooks/{WEBHOOK}",
        f"https://chat.example/api/webhooks/{WEBHOOK}",
        f"https://discord.com.example/api/webhooks/{WEBHOOK}",
        f"https://discord.com@chat.example/api/webhooks/{WEBHOOK}",
        f"https://discord.com:8443/api/webhooks/{WEBHOOK}",
        f"{ADDRESS}/slack",
        "https://discord.com/api/webhooks/100000000000000001",
        f"https://discord.com/channels/{THREAD}/{THREAD}",
    ],
)
def test_anything_else_is_refused_without_being_repeated(pasted):
    with pytest.raises(Refusal, match="not a Discord webhook address") as refusal:
        read_address(pasted)
    assert TOKEN not in str(refusal.value)


@pytest.mark.parametrize(
    ("address", "thread"),
    [
        (ADDRESS, f" {THREAD} "),
        (ADDRESS, f"https://discord.com/channels/300000000000000003/{THREAD}"),
        (ADDRESS, f"https://discord.com/channels/300000000000000003/{THREAD}/400000000000000004"),
        (f"{ADDRESS}?thread_id={THREAD}", ""),
        (f"{ADDRESS}?thread_id={THREAD}", THREAD),
    ],
)
def test_a_thread_is_an_id_a_link_or_part_of_the_address(address, thread):
    assert read_address(address, thread).thread == THREAD


def test_a_threads_name_is_refused():
    with pytest.raises(Refusal, match="not a Discord thread"):
        read_address(ADDRESS, "general")


def test_two_different_threads_are_refused():
    with pytest.raises(Refusal, match="different thread"):
        read_address(f"{ADDRESS}?thread_id={THREAD}", "300000000000000003")
