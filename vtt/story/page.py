"""What templates reach as `story`."""

from rules.common.groups import group_for
from rules.engine import Scene
from rules.story.marks import Condition, conditions
from rules.story.notes import PrivateNote
from rules.story.pages import SHOWN, Page, at_hand, may_edit, prepared_with
from rules.story.passages import passages
from rules.story.pictures import Picture
from rules.story.splitting import group_name, other_groups
from rules.table.scenes import takes_time
from rules.table.tools import place_of_tools
from rules.table.tracks import moved_by_hand

__all__ = [
    "SHOWN",
    "Condition",
    "Page",
    "Picture",
    "PrivateNote",
    "Scene",
    "at_hand",
    "conditions",
    "group_for",
    "group_name",
    "may_edit",
    "moved_by_hand",
    "other_groups",
    "passages",
    "place_of_tools",
    "prepared_with",
    "takes_time",
]
