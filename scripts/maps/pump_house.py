"""A pump house in the wasteland, which raiders have moved into."""

from itertools import product
from math import cos, sin, tau
from random import Random

from rules.systems.fallout_equestria.sample import PUMP_HOUSE as PLAN

from .svg import FILTERS, SHADOW, SOFT, at, blob, disc, glow, line, mottle, rect, tag, through, wander

INK = {"stroke": "#1d1b16", "stroke_width": 0.035}


def yard(chance):
    yield rect(0, 0, 24, 16, "#6b583c")
    yield line("M-1,9.4Q1.2,7.4 3,7.5", "#927b55", 1.5, filter=SOFT)
    for _ in range(260):
        x, y = chance.uniform(0, 24), chance.uniform(0, 16)
        yield line(through(wander(chance, x, y, chance.uniform(0, tau), 5, 0.16, 0.9)), "#473a27", 0.025)
        yield blob(chance, y * 1.5, x / 1.5, chance.uniform(0.04, 0.17), "#8c7c61", 5, **INK)
    for x, y in ((1.2, 3), (1.8, 12.8), (0.6, 5.6)):
        for twig in range(11):
            yield line(through(wander(chance, x, y, twig * tau / 11, 4, 0.14, 0.6)), "#2f2719", 0.04)


def floor(chance):
    yield rect(3, 1, 20, 14, "#4d4a3c")
    for x, y in product(range(3, 23), range(1, 15)):
        hue = 75 if x < 12 and y < 10 else 46
        yield rect(x + 0.02, y + 0.02, 0.96, 0.96, f"hsl({hue} 13% {chance.uniform(45, 50)}%)", rx=0.05)
    for (left, top, width, height), tone in (((19, 1, 4, 5), 36), ((3, 10, 9, 5), 31)):
        for row in range(height * 3):
            cut = chance.uniform(1, width - 1)
            for x, long in ((left, cut), (left + cut, width - cut)):
                wood = f"hsl(30 27% {tone + chance.uniform(-3, 3)}%)"
                yield rect(x, top + row / 3, long, 1 / 3, wood, stroke="#33281b", stroke_width=0.025)
    for _ in range(34):
        start = chance.uniform(4, 18), chance.uniform(2, 9), chance.uniform(0, tau)
        yield line(through(wander(chance, *start, 6, 0.15, 0.9)), "#3d3a2e", 0.022)
    for x, y, radius, colour in ((8, 5.8, 0.8, "#2f6a6a"), (4.6, 6.6, 0.5, "#2f6a6a"), (17.6, 12, 1, "#15130f")):
        yield blob(chance, x, y, radius, colour, 11, opacity=0.4)
    yield line("M12,5.2V7.8", "#c9a227", 0.3, stroke_linecap="butt", opacity=0.8)
    yield line("M12,5.2V7.8", "#26231c", 0.3, stroke_linecap="butt", stroke_dasharray=0.2, opacity=0.8)
    for x, y in ((5, 8), (13, 9), (21, 8)):
        yield rect(x + 0.15, y + 0.15, 0.7, 0.7, "#191813", stroke="#5d5b50", stroke_width=0.06)
        yield line("".join(f"M{x + bar / 7},{y + 0.2}v0.6" for bar in range(2, 6)), "#5d5b50", 0.06)


def pipe(d):
    yield from (line(d, *each) for each in (("#24160d", 0.38), ("#8c4f28", 0.3), ("#bd7a45", 0.09)))
    yield line(d, "#4a3020", 0.46, stroke_linecap="butt", stroke_dasharray="0.12 1.3")


def wheel(x, y):
    spokes = line("M-.3,0H.3M0,-.3V.3", "#b5382a", 0.06)
    return at(x, y, disc(0, 0, 0.3, "none", stroke="#b5382a", stroke_width=0.09), spokes, turn=x * 31)


def pump(x, y, turn):
    fins = line("".join(f"M{fin / 6 - 0.85},-.36v.72" for fin in range(6)), "#263a33", 0.05)
    parts = rect(-1.1, -0.7, 2.2, 1.4, "#3b3c37", rx=0.08, **INK), rect(-1, -0.45, 1.2, 0.9, "#4f7566", rx=0.15, **INK)
    case = disc(0.5, 0, 0.55, "#628a79", **INK), disc(0.5, 0, 0.28, "#3f5f52", **INK), disc(0.5, 0, 0.1, "#d9d2b4")
    return at(x, y, *parts, fins, *case, turn=turn)


def crate(x, y, turn):
    box = rect(-0.4, -0.4, 0.8, 0.8, "#96733f", **INK), rect(-0.3, -0.3, 0.6, 0.6, "#75582f", **INK)
    return at(x, y, *box, line("M-.28,-.28L.28,.28M.28,-.28L-.28,.28", "#a5824b", 0.09), turn=turn)


def barrel(x, y, colour):
    lid = disc(x, y, 0.27, "#0002", stroke="#0006", stroke_width=0.03)
    return disc(x, y, 0.36, colour, **INK) + lid + disc(x + 0.12, y - 0.1, 0.05, "#1d1b16")


def furniture(chance):
    yield from pipe("M7.4,3.5H9.5V1.6H17.5V1.1")
    yield from pipe("M12.2,14.3H22.3V7H22.9")
    yield disc(5.7, 3.7, 2, "#6f6d60", **INK)
    yield disc(5.7, 3.7, 1.82, "none", stroke="#3f3d34", stroke_width=0.36, stroke_dasharray="0.03 0.68")
    yield disc(5.7, 3.7, 1.62, "#17454d", **INK)
    yield disc(5.8, 3.85, 1.2, "#2c8488", filter=SOFT)
    for radius in (0.25, 0.55, 0.9):
        yield disc(6.2, 3.55, radius, "none", stroke="#bff", stroke_width=0.025, opacity=0.5 - radius / 3)
    yield from (
        pump(9.5, 2.9, 90),
        pump(14.5, 13.7, 0),
        pump(18, 13.7, 0),
        wheel(11, 1.6),
        wheel(22.3, 9),
        wheel(21, 14.3),
    )
    for x, y in (
        (3.7, 14.3),
        (4.6, 14.3),
        (3.7, 13.4),
        (5.6, 14.2),
        (11.3, 10.8),
        (13.5, 2.6),
        (17.5, 8.5),
        (11.3, 9.3),
    ):
        yield crate(x, y, chance.uniform(-14, 14))
    for x, y in ((11.3, 14.3), (10.5, 14.35), (11.3, 13.55), (21.4, 6.7), (20.6, 6.65), (2.3, 10.4), (2.2, 11.2)):
        yield barrel(x, y, chance.choice(("#8a3b26", "#56684a", "#b08f2c")))
    yield rect(3.3, 10.3, 3, 0.6, "#4b4d48", **INK)
    for tin in range(9):
        yield disc(3.55 + tin * 0.31, 10.6, 0.11, chance.choice(("#b9b49b", "#9a5537", "#6d8b7d")), **INK)
    for x, y, turn, colour in ((7.6, 13.9, 8, "#7b4638"), (9, 13.8, -6, "#4f6066"), (22.1, 4.8, 0, "#6d6a3c")):
        bed = (
            rect(-0.42, -0.8, 0.84, 1.6, "#b0a587", rx=0.12, **INK),
            rect(-0.45, -0.35, 0.9, 1.17, colour, rx=0.08, **INK),
        )
        yield at(x, y, *bed, turn=turn)
    yield rect(20.3, 1.3, 2.4, 1, "#5b4329", **INK) + rect(21.1, 1.4, 0.8, 0.6, "#8f8f7c", rx=0.08, **INK)
    yield rect(21.2, 1.68, 0.6, 0.24, "#6dff96") + at(20.7, 1.8, rect(-0.15, -0.2, 0.3, 0.4, "#ddd5b8"), turn=14)
    yield disc(21.5, 2.7, 0.26, "#6a3128", **INK) + disc(16.5, 5.5, 0.72, "#86643a", **INK)
    for card in range(7):
        place = 16.5 + 0.46 * cos(card * 0.9), 5.5 + 0.46 * sin(card * 0.9)
        yield at(*place, rect(-0.07, -0.1, 0.14, 0.2, "#eee6cf"), disc(0, 0, 0.03, "#b22"), turn=card * 70)
    for x, y in ((16.5, 5.5), (10.5, 4.5)):
        yield disc(x, y, 0.17, "#33302a") + disc(x, y, 0.1, "#fff0b8")
    for bag in range(7):
        sack = rect(-0.17, -0.29, 0.34, 0.58, "#a39368", rx=0.14, **INK)
        yield at(13.75 - 0.03 * (bag - 3) ** 2, 7.3 + bag * 0.3, sack, turn=chance.uniform(-12, 12))
    for _ in range(46):
        x, y = chance.choice(((12, 4.9), (12, 8.1), (16.2, 11.2), (18.4, 1.9), (3.8, 9.3)))
        yield blob(chance, chance.gauss(x, 0.35), chance.gauss(y, 0.2), chance.uniform(0.05, 0.14), "#85816f", 5, **INK)


def draw():
    chance, walls = Random(4), "".join(map(through, PLAN.walls))
    yield FILTERS
    yield from yard(chance)
    yield from floor(chance)
    yield mottle(PLAN, 0.45, 0.42)
    yield line(walls, "#000", 0.9, filter=SOFT, opacity=0.55)
    yield tag("g", *furniture(chance), filter=SHADOW)
    for place, feet, colour in PLAN.lamps:
        yield glow(*place, feet / 5, colour, 0.42)
    for door in PLAN.doors:
        yield line(through(door), "#1d1b16", 0.2) + line(through(door), "#a06a34", 0.13)
    yield rect(15, 10, 1, 1, "#35342d") + rect(19, 10, 1, 1, "#35342d")
    for colour, width in (("#14130f", 0.34), ("#45443b", 0.22)):
        yield line(walls, colour, width, stroke_linecap="square", stroke_linejoin="miter")
    yield line(walls, "#14130f", 0.24, stroke_linecap="butt", stroke_dasharray="0.025 0.64")
    yield mottle(PLAN, 7, 0.13)
