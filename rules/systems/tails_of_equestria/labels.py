"""The words for this game's fields, in refusals and in the GM's overrides."""

from rules.engine.labels import own_labels

LABELS = own_labels("""
    body charm die element mind quirk quirks speciality talent talents tokens tribe cutie_mark
""") | {
    "basis": "What is rolled",
    "change": "What you wish for",
    "further": "Further short hops",
    "levels_due": "Levels to take",
    "listed": "Talent",
    "own": "Your own talent",
    "patient": "Patient",
    "reduction": "Stamina loss prevented",
    "specialities": "Specialities",
    "spent": "Uses this session",
    "ware": "Item",
    "worth": "Worth",
}
