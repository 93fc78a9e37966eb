"""SVG as text, measured in cells."""

from math import cos, sin, tau


def tag(name, *children, **attributes):
    written = " ".join(f'{key.replace("_", "-")}="{value}"' for key, value in attributes.items())
    return f"<{name} {written}>{''.join(children)}</{name}>"


def rect(x, y, width, height, fill, **more):
    return tag("rect", x=x, y=y, width=width, height=height, fill=fill, **more)


def disc(x, y, radius, fill, **more):
    return tag("circle", cx=x, cy=y, r=radius, fill=fill, **more)


def through(points):
    return "M" + "L".join(f"{x:.3f},{y:.3f}" for x, y in points)


def line(d, colour, width, **more):
    ends = {"stroke_linecap": "round", "stroke_linejoin": "round"}
    return tag("path", d=d, fill="none", stroke=colour, stroke_width=width, **ends | more)


def at(x, y, *children, turn=0, scale=1, **more):
    return tag("g", *children, transform=f"translate({x} {y}) rotate({turn}) scale({scale})", **more)


def blob(chance, x, y, radius, fill, corners=8, **more):
    """An uneven round shape."""
    reaches = [radius * chance.uniform(0.72, 1.15) for _ in range(corners)]
    points = [(x + far * cos(tau * n / corners), y + far * sin(tau * n / corners)) for n, far in enumerate(reaches)]
    pairs = list(zip(points, points[1:] + points[:1], strict=True))
    middles = [f"{(one[0] + other[0]) / 2},{(one[1] + other[1]) / 2}" for one, other in pairs]
    curves = "".join(f"Q{point[0]},{point[1]} {middle}" for point, middle in zip(points, middles, strict=True))
    return tag("path", d=f"M{middles[-1]}{curves}Z", fill=fill, **more)


def wander(chance, x, y, heading, steps, stride, sway):
    """The points of a crack, a root or a briar."""
    points = [(x, y)]
    for _ in range(steps):
        heading += chance.uniform(-sway, sway)
        x, y = x + stride * cos(heading), y + stride * sin(heading)
        points.append((x, y))
    return points


def glow(x, y, radius, colour, opacity):
    id = f"glow-{x}-{y}-{radius}"
    stops = (
        tag("stop", offset=far, stop_color=colour, stop_opacity=opacity * (1 - far) ** 2) for far in (0, 0.3, 0.6, 1)
    )
    return tag("radialGradient", *stops, id=id) + disc(x, y, radius, f"url(#{id})", style="mix-blend-mode:screen")


def mottle(plan, frequency, opacity):
    """Dark noise over everything drawn so far."""
    id = f"mottle-{frequency}"
    noise = tag("feTurbulence", type="fractalNoise", baseFrequency=frequency, numOctaves=4)
    black = tag("feColorMatrix", values="0 0 0 0 0.05  0 0 0 0 0.03  0 0 0 0 0  2.4 0 0 0 -0.9")
    sheet = rect(0, 0, plan.across, plan.down, "#000", filter=f"url(#{id})", opacity=opacity)
    return tag("filter", noise, black, id=id) + sheet


def _filter(id, effect):
    return tag("filter", effect, id=id, filterUnits="userSpaceOnUse", x=-2, y=-2, width=30, height=22)


FILTERS = _filter("soft", tag("feGaussianBlur", stdDeviation=0.22)) + _filter(
    "shadow", tag("feDropShadow", dx=0.05, dy=0.08, stdDeviation=0.05, flood_opacity=0.6)
)
SOFT, SHADOW = "url(#soft)", "url(#shadow)"
