"""The words for this game's fields, in refusals and in the GM's overrides."""

from rules.engine.labels import own_labels

LABELS = own_labels("""
    affliction aim ambushers ammunition calibre concealment cover defence endurance facing helpers hindrances
    magazine meal patient race rank shift skill_points sleep weapon wounds
""") | {
    "aimed_at": "Aimed at",
    "aims": "Aim",
    "band": "Band width",
    "bleeding": "Bleeding wounds a round",
    "care": "Care",
    "condition.nonlethal": "{} non-lethal wounds",
    "dt": "DT",
    "item": "Item",
    "lethality": "Lethality",
    "mfd": "MFD",
    "natural_dt": "Natural DT",
    "opponent": "Opponent",
    "parts": "Locations",
    "ranks": "{} rank",
    "rate": "Wounds a round",
    "remedy": "Remedy",
    "special": "{} score",
    "splash": "Splash dice",
    "tagged": "Tagged skills",
    "temporary": "{} temporary change",
    "test": "What is rolled",
    "their_test": "What the opponent rolls",
}
