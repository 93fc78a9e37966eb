"""The words for this game's fields, in refusals and in the GM's overrides."""

from rules.engine.labels import own_labels

LABELS = own_labels("""
    concept
""") | {
    "default": "Starting value",
    "maxima": "{} maximum",
    "scores": "{}",
    "total": "Initiative",
}
