"""Commands that change seats. None is a game action, so no retcon takes one back."""

from typing import ClassVar, Literal

from rules.common.characters import PlayRequest
from rules.common.groups import seat_players
from rules.common.requests import close_requests
from rules.engine import EVERYONE, Command, Draft, Name, Refusal, Role, Seat, listed, normalise_name
from rules.engine.entities import COLOURS

from .witnesses import witnesses_for

ROLE_NAMES = {"gm": "a GM", "player": "a player", "spectator": "a spectator"}


class SeatChange(Command):
    undoable: ClassVar[bool] = False


def _check_name(table: Draft, name: str, seat: Seat | None = None) -> None:
    if normalise_name(name) == "gm" and not (seat and seat.role == "gm"):
        raise Refusal("“GM” is how whispers reach the GM. Choose another name.")
    if any(normalise_name(each.name) == normalise_name(name) and each != seat for each in table.seats):
        raise Refusal(f"{name} is already at this table. If that is you, use your seat link or ask the GM for one.")


def _add_seat(table: Draft, name: str, role: Role, **fields: object) -> None:
    _check_name(table, name)
    colours = [seat.colour for seat in table.seats]
    table.add(Seat, name=name, role=role, colour=min(range(COLOURS), key=colours.count), **fields)
    table.note(f"{name} joins as {ROLE_NAMES[role]}.", to=EVERYONE)


def _seated(table: Draft, id: int) -> Seat:
    seat = table.find(Seat, id)
    if seat.removed:
        raise Refusal(f"{seat.name} has left the table.")
    return seat


def _another(table: Draft, id: int) -> Seat:
    seat = _seated(table, id)
    if seat.owner or seat.id == table.seat_id:
        raise Refusal("You cannot do that to your own seat, or to the GM who made the campaign.")
    return seat


def _release_characters(table: Draft, seat: Seat) -> None:
    """They pass to the GM, who can hand them on."""
    close_requests(table, PlayRequest, seat.id)
    for character in (*table.whole_party, *table.retired):
        if character.seat == seat.id:
            table.update(character, seat=None)


class Join(SeatChange):
    sender = "server"

    name: Name
    role: Literal["player", "spectator"]
    invitation: int
    account: int | None = None

    def decide(self, table: Draft) -> None:
        if self.invitation != table.campaign.invitation:
            raise Refusal("This invitation has been replaced. Ask the GM for the new one.")
        if table.campaign.locked:
            raise Refusal("The GM has locked this table. Ask them to unlock it.")
        seated = any(seat.account == self.account for seat in table.seats)
        _add_seat(table, self.name, self.role, claimed=True, account=None if seated else self.account)


class ClaimSeat(SeatChange):
    """From here on the link is its holder's secret: the GM can replace it, but no longer read it.

    A sealed seat's link opens once, or the GM's copy would still work after someone had confirmed the player.
    """

    sender = "server"

    seat: int
    link: int | None = None  # the one that was opened

    def decide(self, table: Draft) -> None:
        seat = _seated(table, self.seat)
        if self.link not in (None, seat.link):
            raise Refusal("This seat link is no longer in use.")
        table.update(seat, claimed=True, link=seat.link + bool(seat.witnesses and not seat.claimed))


class ConfirmSeat(SeatChange):
    """Another player vouches for whoever opened a replaced link."""

    sender = "player"

    seat: int
    link: int

    def decide(self, table: Draft) -> None:
        seat = _seated(table, self.seat)
        if not seat.witnesses:
            raise Refusal(f"{seat.name}’s seat is not sealed.")
        if table.seat_id not in seat.witnesses:
            names = listed(table.find(Seat, each).name for each in seat.witnesses)
            raise Refusal(f"Who holds {seat.name}’s link is for {names} to confirm.")
        if table.seat.witnesses:
            raise Refusal("Your own seat has to be confirmed first.")
        if not seat.claimed or seat.link != self.link:
            raise Refusal(f"{seat.name}’s link has been replaced again. Ask them once they are back.")
        table.update(seat, witnesses=())
        table.note(f"{table.seat.name} confirms that {seat.name} holds their new link.", to=EVERYONE)


class AddSeat(SeatChange):
    name: Name
    role: Literal["player", "spectator"] = "player"

    def decide(self, table: Draft) -> None:
        _add_seat(table, self.name, self.role)


class RenameSeat(SeatChange):
    sender = "player"

    name: Name

    def decide(self, table: Draft) -> None:
        _check_name(table, self.name, table.seat)
        if self.name != table.seat.name:
            table.note(f"{table.seat.name} is now called {self.name}.", to=EVERYONE)
        table.update(table.seat, name=self.name)


class LockTable(SeatChange):
    locked: bool

    def decide(self, table: Draft) -> None:
        table.update(table.campaign, locked=self.locked)


class ReplaceInvitation(SeatChange):
    def decide(self, table: Draft) -> None:
        table.update(table.campaign, invitation=table.campaign.invitation + 1)


class ReplaceSeatLink(SeatChange):
    seat: int

    def decide(self, table: Draft) -> None:
        if self.seat == table.seat_id and table.seat.account:  # their account keeps them seated
            table.update(table.seat, link=table.seat.link + 1)
            return
        seat = _another(table, self.seat)
        witnesses = witnesses_for(table, seat) if seat.claimed or seat.witnesses else ()
        table.update(seat, link=seat.link + 1, claimed=False, account=None, witnesses=witnesses)
        table.note(f"{table.seat.name} replaces {seat.name}’s seat link.", to=EVERYONE)


class SetRole(SeatChange):
    seat: int
    role: Role

    def decide(self, table: Draft) -> None:
        seat = _another(table, self.seat)
        if seat.role == self.role:
            raise Refusal(f"{seat.name} is already {ROLE_NAMES[self.role]}.")
        if self.role == "spectator":
            _release_characters(table, seat)
        table.update(seat, role=self.role, scene=None if seat.role == "gm" else seat.scene)
        if seat.role == "player":
            table.update(seat, has_played=True)
        seat_players(table)
        table.note(f"{seat.name} is now {ROLE_NAMES[self.role]}.", to=EVERYONE)


class RemoveSeat(SeatChange):
    seat: int

    def decide(self, table: Draft) -> None:
        seat = _another(table, self.seat)
        _release_characters(table, seat)
        table.update(seat, removed=True)
        table.note(f"{seat.name} leaves the table.", to=EVERYONE)
        for sealed in (each for each in table.seats if seat.id in each.witnesses):
            if not table.update(sealed, witnesses=witnesses_for(table, sealed)).witnesses:
                table.note(f"No other player is left to confirm {sealed.name}, so their seat is unsealed.", to=EVERYONE)
