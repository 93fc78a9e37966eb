"""A burrow under a hedge, lit by a stolen pear."""

from itertools import pairwise
from math import atan2, cos, sin, tau
from random import Random

from rules.systems.tails_of_equestria.sample import BURROW, TAPROOT
from rules.systems.tails_of_equestria.sample import DEN as PLAN

from .svg import FILTERS, SHADOW, SOFT, at, blob, disc, glow, line, mottle, rect, tag, through, wander

INK = {"stroke": "#2b1a12", "stroke_width": 0.035}
PEAR = PLAN.lamps[0][0]


def leaf(chance, x, y, hue, light, scale=1):
    blade = tag("path", d="M-.3,0Q0,-.26 .3,0Q0,.26 -.3,0", fill=f"hsl({hue} 42% {light}%)")
    return at(x, y, blade, line("M-.26,0H.2", "#0003", 0.025), turn=chance.uniform(0, 360), scale=scale)


def hedge(chance):
    yield rect(0, 0, 21, 14, "#14261a")
    for layer in range(3):
        for _ in range(1_300):
            place = chance.uniform(0, 21), chance.uniform(0, 14)
            yield leaf(chance, *place, chance.uniform(105, 150), 14 + layer * 5 + chance.uniform(0, 5), 1.25)
    for _ in range(70):
        x, y = chance.uniform(0, 21), chance.uniform(0, 14)
        colour = chance.choice(("#7d3a86", "#c2456b", "#f3dfe8"))
        yield from (disc(x + 0.07 * cos(n * tau / 5), y + 0.07 * sin(n * tau / 5), 0.055, colour) for n in range(5))


def ground(chance):
    yield rect(0, 0, 21, 14, "#a37a4e")
    yield line("M0,10Q3,10.4 4.6,8.4T10,7.2T16,6", "#c49a66", 1.3, filter=SOFT)
    for x, y, radius in ((17, 4, 2), (16.6, 7.4, 1.7), (14, 2, 1.3), (9.4, 11, 1.4), (13, 12, 1.2), (1, 11.3, 0.9)):
        for _ in range(26):
            green = f"hsl({chance.uniform(80, 100)} 38% {chance.uniform(36, 43)}%)"
            yield blob(chance, chance.gauss(x, radius / 2.2), chance.gauss(y, radius / 2.6), 0.45, green, opacity=0.75)
    for _ in range(170):
        x, y = chance.uniform(0, 21), chance.uniform(0, 14)
        yield blob(chance, x, y, chance.uniform(0.04, 0.11), "#7c6248", 6)
        if chance.random() < 0.5:
            yield leaf(chance, y * 1.5, x / 1.5, chance.uniform(15, 50), 46, 0.55)
    for step in range(22):
        x = 0.4 + step * 0.66
        toes = (disc(0.11, toe * 0.075, 0.032, "#5f4128") for toe in (-1, 0, 1))
        y = 10.1 - min(2.9, max(0, x - 2.6) * 0.85) - max(0, x - 10) * 0.15 + step % 2 * 0.3
        yield at(x, y, disc(0, 0, 0.07, "#5f4128"), *toes, turn=-15, opacity=0.6)
    yield blob(Random(2), 11.2, 11.3, 1.6, "#4f9fb0", 9, stroke="#5d4a33", stroke_width=0.16)
    yield blob(Random(2), 11.2, 11.3, 1, "#2f7895", 9, filter=SOFT)
    for x, y in ((10.7, 11), (11.8, 11.6)):
        yield disc(x, y, 0.22, "#79b657", **INK) + disc(x, y, 0.08, "#ffd9ec")
    yield mottle(PLAN, 0.6, 0.22)
    yield line(through(BURROW), "#1c0f08", 1.3, filter=SOFT, opacity=0.65)


def root(chance, x, y, heading, steps, width):
    legs = list(pairwise(wander(chance, x, y, heading, steps, 0.2, 0.4)))
    for colour, more in (("#2b1a12", 0.06), ("#7d5433", 0)):
        yield from (line(through(leg), colour, width * (1 - n / steps) + more) for n, leg in enumerate(legs))


def toadstool(chance, x, y):
    spots = (disc(0.13 * cos(n * 1.6), 0.13 * sin(n * 1.6), 0.04, "#fff4e0") for n in range(4))
    return at(x, y, disc(0, 0, 0.24, "#d9483b", **INK), *spots, turn=x * 90, scale=chance.uniform(0.6, 1.3))


def growth(chance):
    for (x, y), (to_x, to_y) in pairwise(BURROW):
        yield from root(chance, x, y, atan2(to_y - y, to_x - x) + chance.uniform(0.3, 1.2), chance.randint(4, 8), 0.2)
    for n in range(7):
        yield from root(chance, 12, 4.3, n * tau / 7, 9, 0.6)
    yield tag("path", d=through(TAPROOT), fill="#8d623b", stroke="#3c2617", stroke_width=0.16, stroke_linejoin="round")
    yield from (disc(12, 4.3, ring / 7, "none", stroke="#5c3c22", stroke_width=0.03) for ring in range(1, 5))
    for x, y in ((7.6, 6), (7.9, 8.9), (7, 5.9), (7.2, 8.9)):
        for _ in range(6):
            briar = wander(chance, x, y, chance.uniform(0, tau), 7, 0.14, 0.9)
            yield line(through(briar), "#43243a", 0.06)
            yield from (
                line(f"M{px},{py}l{chance.uniform(-0.1, 0.1)},-.09", "#ecd2b0", 0.025) for px, py in briar[1::2]
            )
    for x, y in ((10.2, 3), (17.4, 9.4), (4.6, 7), (13.6, 11.4), (15.6, 1.9)):
        yield from (toadstool(chance, chance.gauss(x, 0.3), chance.gauss(y, 0.25)) for _ in range(4))
    yield disc(*PEAR, 1.05, "#6f9c42")
    for _ in range(150):
        angle, far = chance.uniform(0, tau), chance.uniform(0.8, 1.25)
        twig = wander(chance, PEAR[0] + far * cos(angle), PEAR[1] + far * sin(angle), angle + 1.7, 3, 0.2, 0.3)
        yield line(through(twig), f"hsl(34 45% {chance.uniform(24, 56)}%)", 0.05)


def pear():
    body = "M0,-.5C.2,-.5 .18,-.2 .33,0C.55,.32 .3,.55 0,.55S-.55,.32 -.33,0C-.18,-.2 -.2,-.5 0,-.5"
    fruit = tag("path", d=body, fill="#f0ff9c", stroke="#7c9b2c", stroke_width=0.04)
    stalk = line("M0,-.48q0,-.15 .1,-.22", "#5c3c22", 0.06) + leaf(Random(1), 0.22, -0.6, 110, 42, 0.7)
    return at(*PEAR, fruit, disc(-0.13, 0.15, 0.1, "#fff"), stalk, turn=18)


def draw():
    chance, edge = Random(7), through(BURROW)
    yield FILTERS
    yield from hedge(chance)
    yield line(edge, "#000", 1.5, filter=SOFT, opacity=0.6)
    yield tag("clipPath", tag("path", d=edge), id="burrow") + tag("g", *ground(chance), clip_path="url(#burrow)")
    yield tag("g", *growth(chance), filter=SHADOW)
    yield line(edge, "#24150d", 0.42) + line(edge, "#563823", 0.28)
    for (x, y), (to_x, to_y) in pairwise(BURROW):
        for share in (0, 0.25, 0.5, 0.75):
            place = x + (to_x - x) * share, y + (to_y - y) * share
            yield blob(chance, *place, chance.uniform(0.16, 0.32), f"hsl(25 26% {chance.uniform(24, 36)}%)", 6, **INK)
    yield glow(*PEAR, 7, PLAN.lamps[0][2], 0.55) + glow(0, 10, 3.5, "#ffe9b0", 0.5) + pear()
    for _ in range(16):
        x, y = round(chance.gauss(15, 1.9), 2), round(chance.gauss(6, 1.9), 2)
        yield glow(x, y, 0.3, "#f4ffb0", 0.9) + disc(x, y, 0.025, "#fff")
    yield mottle(PLAN, 7, 0.08)
