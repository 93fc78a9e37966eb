"""Invitation and seat links. They are signed, not stored, so the database and the log hold no credential."""

from django.conf import settings
from django.core.signing import BadSignature, Signer, b62_decode, b62_encode

from rules import engine


def _sign(purpose: str, *numbers: int) -> str:
    return Signer(salt=f"paddock.{purpose}", sep=".").sign(".".join(map(b62_encode, numbers)))


def _unsign(purpose: str, token: str) -> list[int] | None:
    try:
        return [b62_decode(part) for part in Signer(salt=f"paddock.{purpose}", sep=".").unsign(token).split(".")]
    except BadSignature:
        return None


def invitation_path(campaign: int, generation: int) -> str:
    return f"{settings.BASE_PATH}/join/{_sign('invitation', campaign, generation)}"


def seat_path(campaign: int, seat: engine.Seat) -> str:
    return f"{settings.BASE_PATH}/seat/{_sign('seat', campaign, seat.id, seat.link)}"


def table_path(campaign: int, seat: int) -> str:
    """A seat's table page, under which its other addresses are. It is no secret."""
    return f"{settings.BASE_PATH}/t/{campaign}/{seat}/"


def read_invitation(token: str) -> list[int] | None:
    """The campaign and the invitation's generation."""
    return _unsign("invitation", token)


def read_seat_link(token: str) -> list[int] | None:
    """The campaign, the seat and the link's generation."""
    return _unsign("seat", token)
