"""The fuzzer's bytes as a few changes to a sound file, since random bytes would never get past its container."""

from copy import deepcopy
from random import Random

NUMBERS = (0, 1, -1, 2, 7, 100, 1_000, 10**6, 10**9, 2**31, 2**63, 10**30, 10**400, 0.5, -1e-20, 1e308, float("nan"))
TEXTS = ("", " ", "\0", "\ud800", "x" * 70, "x" * 30_000, "<b>", "../a", "d0", "@a", "1e99", "²", "魔", "=1", "a\nb")
ODD = (*NUMBERS, *TEXTS, None, True, False, [], {}, [[]], [None], [0], {"": 0}, "9999-12-31T23:59:59-23:00")


def edits(data: bytes) -> list[Random]:
    """One source of choices for each edit, so that the fuzzer can keep one edit while it varies another."""
    return [Random(data[start : start + 4]) for start in range(0, len(data), 4)][: 1 + sum(data[:1]) % 3]


def _places(node):
    if isinstance(node, dict | list):
        for key in list(node) if isinstance(node, dict) else range(len(node)):
            yield node, key
            yield from _places(node[key])


def damaged_json(document, data: bytes):
    document = deepcopy(document)
    for pick in edits(data):
        if not (places := list(_places(document))):
            break
        # By name first, or the fields of the commonest row would get every turn.
        name = pick.choice(sorted({str(key) if isinstance(node, dict) else "" for node, key in places}))
        namesakes = [(node, key) for node, key in places if (key if isinstance(node, dict) else "") == name]
        node, key = pick.choice(namesakes)
        alike = [(other, at) for other, at in places if type(other[at]) is type(node[key])]
        match pick.randrange(7):
            case 0:
                del node[key]
            case 1 | 2 as how:
                other, at = pick.choice(namesakes if how == 1 else alike)
                node[key] = deepcopy(other[at])
            case 3 if isinstance(node[key], list):
                node[key] = node[key] + deepcopy(node[key][:1]) * pick.choice((1, 50))
            case 3 | 4 | 5 if type(node[key]) in (int, float, str):
                node[key] = pick.choice(TEXTS if isinstance(node[key], str) else NUMBERS)
            case _:
                node[key] = deepcopy(pick.choice(ODD))
    return document


def damaged_bytes(content: bytes, data: bytes) -> bytes:
    damaged = bytearray(content)
    for pick in edits(data):
        start = pick.choice(
            (pick.randrange(len(content)), pick.randrange(100), max(0, len(content) - pick.randrange(400)))
        )
        new = pick.choice((pick.randbytes(1), pick.randbytes(4), b"\0", b"\0" * 4, b"\xff" * 4, data[4:]))
        damaged[start : start + pick.choice((len(new), len(new), len(new), 0, 20))] = new
    return bytes(damaged)
