"""Where faces come from."""

from collections.abc import Callable, Iterable

Source = Callable[[int], int]
"""`source(sides)` gives a face from 1 to `sides`."""


def scripted(faces: Iterable[int]) -> Source:
    """A source for tests. It fails with AssertionError, so a wrong script cannot pass for a refused roll."""
    remaining = iter(faces)

    def source(sides: int) -> int:
        face = next(remaining, None)
        if face is None:
            raise AssertionError(f"The scripted dice ran out when a d{sides} was rolled.")
        if not 1 <= face <= sides:
            raise AssertionError(f"The scripted face {face} does not fit a d{sides}.")
        return face

    return source
