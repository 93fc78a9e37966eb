"""The words for this game's fields, in refusals and in the GM's overrides."""

from rules.engine.labels import own_labels

LABELS = own_labels("""
    abilities care charisma dexterity disease emotions fitness intelligence lessons lethality marks perception
    practice precautions teacher virulence
""") | {
    "cost": "Cost in MEP",
    "exposed": "Who is exposed",
    "hp": "HP",
    "hp_human": "Maximum HP",
    "hp_magical": "Maximum magic HP",
    "hp_owed": "HP to win back",
    "mep": "Maximum MEP",
    "own_idea": "Its name",
    "using": "What is rolled",
}
