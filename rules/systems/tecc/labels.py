"""The words for this game's fields, in refusals and in the GM's overrides."""

from rules.engine.labels import own_labels

LABELS = own_labels("""
    earned_attribute_points earned_skill_points own_attribute_cap species
""") | {
    "attributes": "{}",
    "band": "Difficulty",
    "circumstances": "Circumstances",
    "on": "What it applies to",
    "skills": "{} skill",
    "traits.value": "Worth",
    "using": "What is rolled",
}
