"""Reading what the GM pastes. Only an id and a token are kept, so no address can point the server at another host."""

import re
from typing import NamedTuple
from urllib.parse import parse_qs

from rules.engine import Refusal

DISCORD = r"(?i:(?:https://)?(?:(?:www|canary|ptb)\.)?discord(?:app)?\.com)"
ID = r"[0-9]{15,22}"
WEBHOOK = re.compile(
    rf"{DISCORD}/api(?:/v[0-9]{{1,2}})?/webhooks/(?P<webhook>{ID}/[A-Za-z0-9_-]{{20,200}})/?(?:\?(?P<query>\S{{0,200}}))?"
)
THREAD = re.compile(rf"(?:{DISCORD}/channels/{ID}/)?(?P<thread>{ID})(?:/{ID})?/?")
WRAPPING = " \t\r\n\u00a0<>\"'"


class Address(NamedTuple):
    webhook: str
    thread: str


def read_address(address: str, thread: str = "") -> Address:
    """No refusal repeats what was pasted."""
    match = WEBHOOK.fullmatch(address.strip(WRAPPING))
    if match is None:
        raise Refusal(
            "That is not a Discord webhook address. It starts with https://discord.com/api/webhooks/, "
            "and comes from Copy Webhook URL in the channel’s settings."
        )
    typed = [thread.strip(WRAPPING), *parse_qs(match["query"] or "").get("thread_id", ())]
    threads = {_thread_id(each) for each in typed if each}
    if len(threads) > 1:
        raise Refusal("The address already names a different thread. Leave the thread blank, or make them the same.")
    return Address(match["webhook"], next(iter(threads), ""))


def _thread_id(text: str) -> str:
    match = THREAD.fullmatch(text)
    if match is None:
        raise Refusal("That is not a Discord thread. Use Copy Link on the thread, or leave it blank.")
    return match["thread"]
