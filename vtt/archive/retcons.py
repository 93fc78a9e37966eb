"""Which game actions can still be retconned after the journey. Only those carry their before-images."""

from collections.abc import Iterator

from rules.engine import Campaign, Context, Decision, Entry, Refusal, Scene, Seat, Step, Table, View, Viewer, decide
from rules.table.retcon import Retcon
from vtt.table.log import StoredLog
from vtt.table.pipeline import fair_die

from .checks import check_entry, check_row
from .format import row_kinds

ACTIONS_PER_SCENE = 10
# All that a game action can change of the rows that it can neither make nor remove.
CHANGEABLE = {
    Seat.entity: {"scene"},
    Campaign.entity: set(Campaign.model_fields) - {"system", "invitation"},
    Entry.entity: {"tellings", "corrections"},
}


def retconnable(table: Table, log: StoredLog, gm: Seat) -> Iterator[tuple[Entry, Decision]]:
    """Each is tried, in memory. One that nothing later blocks needs no other entry's changes to be safe."""
    view = View(table, Viewer.at(table, gm), log)
    for scene in table.scenes("live"):
        there = table.after([Step(gm, gm.but(scene=scene.id))])
        for action in log.actions(scene.id, ACTIONS_PER_SCENE):
            try:
                _check_changes(action)
                retcon = decide(there, Retcon(entry=action.id), Context(gm.id, fair_die, action.at, log))
                _check_outcome(retcon, view)
            except (Refusal, LookupError, TypeError):  # the last two from before-images that fit no row
                break
            yield action, retcon


def _check_changes(action: Entry) -> None:
    for change in action.changes:
        if change.entity in CHANGEABLE:
            sound = all(side and side.keys() <= CHANGEABLE[change.entity] for side in (change.before, change.after))
        else:
            sound = change.entity in row_kinds()
        if not sound or (change.before or {}).get("id", change.id) != change.id:
            raise Refusal("No game action changes that.")


def _check_outcome(retcon: Decision, view: View) -> None:
    for old, new in retcon.steps:
        if isinstance(old, Entry) and isinstance(new, Entry):
            amended = () if old.tellings == new.tellings else (*old.tellings, *new.tellings)
            readable = all(each.audience.includes(view) for each in amended)
            check_entry(new.but(changes=()), retcon.table, "")
        else:
            readable = all(row.seen_by(view) == row for row in (old, new) if row)
            if new:
                check_row(new, view.system, retcon.entry.id, "")
        if not readable:
            raise Refusal("The GM may not read that.")
    if retcon.table.find(Scene, retcon.table.campaign.scene).status != "live":
        raise Refusal("The party would be left in no scene.")
