"""The words for this game's fields, in refusals and in the GM's overrides."""

from rules.engine.labels import own_labels

LABELS = own_labels("""
    activity aerobatics age aspect_points aspects body circumstances cutie_mark danger durations effects element
    harm heart heritage jobs mind opponent race ranges sessions spell spell_points talent talents weathercraft
""") | {
    "adjustment": "Difficulty adjustment",
    "against": "Difficulty",
    "aimed_at": "Aimed at",
    "bonuses.dragonheart": "Scene bonus from Dragonheart",
    "bonuses.experience": "Scene bonus from XP",
    "crusade.points": "Crusade points",
    "dragon_age": "Dragon’s age",
    "dragonheart": "Dragonheart",
    "further_scenes": "Extra scenes",
    "how": "How it is done",
    "known_in": "Well known in",
    "loss": "Loss on a failure",
    "outcome": "Intended outcome",
    "paid": "Points paid",
    "prevented": "Harm prevented",
    "purpose": "Special Purpose",
    "resistance": "Difficulty to resist",
    "restored": "Points restored",
    "secondary": "The lesser outcome",
    "stronger_wind": "Extra from a second wind",
    "used": "Uses spent",
    "wings.points": "Wing points to place",
    "words": "What is said",
    "worsened": "Added loss",
    "xp": "XP",
}
