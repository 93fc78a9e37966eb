"""What templates reach as `story`."""

from rules.story.marks import Condition, Counter, conditions
from rules.story.notes import PrivateNote
from rules.story.pages import SHOWN, Page, at_hand, may_edit, prepared_with
from rules.story.pictures import Picture
from rules.story.preparation import passages
from rules.story.splitting import other_groups

__all__ = [
    "SHOWN",
    "Condition",
    "Counter",
    "Page",
    "Picture",
    "PrivateNote",
    "at_hand",
    "conditions",
    "may_edit",
    "other_groups",
    "passages",
    "prepared_with",
]
