"""Which game actions can still be retconned after the journey. Only those carry their before-images."""

from collections.abc import Iterator

from rules.common.retcon import Retcon
from rules.engine import Campaign, Context, Decision, Entry, Refusal, Scene, Seat, Step, Table, View, Viewer, decide
from vtt.table.log import StoredLog
from vtt.table.pipeline import fair_die

from .checks import check_row
from .format import row_kinds

ACTIONS_PER_SCENE = 10
FIXED = {"seat": set(Seat.model_fields) - {"scene"}, "campaign": {"system", "invitation"}}  # in any game action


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
        fields = {*(change.before or ()), *(change.after or ())}
        if change.entity not in (*row_kinds(), Campaign.entity) or fields & FIXED.get(change.entity, set()):
            raise Refusal("No game action changes that.")
        if (change.before or {}).get("id", change.id) != change.id:
            raise Refusal("A row keeps its id.")
        if change.entity in FIXED and None in (change.before, change.after):
            raise Refusal("No game action makes or removes that.")


def _check_outcome(retcon: Decision, view: View) -> None:
    for step in retcon.steps:
        for row in step if not isinstance(step.row, Entry) else ():
            if row and row.seen_by(view) != row:
                raise Refusal("The GM may not read that.")
            if row:
                check_row(row, view.system, retcon.entry.id, "")
    if retcon.table.find(Scene, retcon.table.campaign.scene).status != "live":
        raise Refusal("The party would be left in no scene.")
