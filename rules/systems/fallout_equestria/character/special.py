"""The seven attributes, the skills that rest on them, and the races."""

from typing import Literal, NamedTuple, get_args

Attribute = Literal["STR", "PER", "END", "CHA", "INT", "AGI", "LCK"]
ATTRIBUTES: dict[Attribute, str] = {
    "STR": "Strength",
    "PER": "Perception",
    "END": "Endurance",
    "CHA": "Charisma",
    "INT": "Intelligence",
    "AGI": "Agility",
    "LCK": "Luck",
}
HIGHEST_ATTRIBUTE, AVERAGE_ATTRIBUTE, HIGHEST_RANK = 12, 5, 100

Skill = Literal[
    "Melee",
    "Dig",
    "Energy Weapons",
    "Explosives",
    "Lockpicking",
    "Big Guns",
    "Survival",
    "Unarmed",
    "Mercantile",
    "Speechcraft",
    "Medicine",
    "Repair",
    "Science",
    "Magic",
    "Small Guns",
    "Sneak",
    "Flight",
]
_SKILLS_OF: dict[Attribute, tuple[Skill, ...]] = {
    "STR": ("Melee", "Dig"),
    "PER": ("Energy Weapons", "Explosives", "Lockpicking"),
    "END": ("Big Guns", "Survival", "Unarmed"),
    "CHA": ("Mercantile", "Speechcraft"),
    "INT": ("Medicine", "Repair", "Science", "Magic"),
    "AGI": ("Small Guns", "Sneak", "Flight"),
}
SKILLS: dict[Skill, Attribute] = {skill: attribute for attribute, skills in _SKILLS_OF.items() for skill in skills}
RACIAL_SKILLS: tuple[Skill, ...] = ("Dig", "Magic", "Flight")
SKILL_NAMES = {skill: skill for skill in sorted(SKILLS)}  # as the options of a list
COMMON_SKILLS = tuple(sorted(skill for skill in get_args(Skill) if skill not in RACIAL_SKILLS))

Test = Literal[Attribute, Skill]


def in_full(test: Test) -> str:
    return next((label for key, label in ATTRIBUTES.items() if key == test), test)


Race = Literal[
    "earth_pony",
    "unicorn",
    "pegasus",
    "griffin",
    "zebra",
    "alicorn",
    "bat_pony",
    "buffalo",
    "donkey",
    "hellhound",
    "sand_dog",
    "minotaur",
]


class Kin(NamedTuple):
    label: str
    gifts: tuple[Attribute, ...]  # +1 goes to `picks` of these
    picks: int
    skills: dict[Skill, int]
    horn: bool = False
    wings: bool = False
    biped: bool = False


RACES: dict[Race, Kin] = {
    "earth_pony": Kin("Earth pony", ("STR", "END", "INT"), 2, {}),
    "unicorn": Kin("Unicorn", ("PER", "INT", "LCK"), 1, {"Magic": 10}, horn=True),
    "pegasus": Kin("Pegasus", ("AGI", "END", "PER"), 1, {"Flight": 10}, wings=True),
    "griffin": Kin("Griffin", ("PER", "AGI", "END"), 1, {"Flight": 10}, wings=True),
    "zebra": Kin("Zebra", ("PER", "END", "CHA", "INT"), 1, {"Magic": 10}),
    "alicorn": Kin("Alicorn", ("INT", "END"), 1, {"Magic": 15, "Flight": 5}, horn=True, wings=True),
    "bat_pony": Kin("Bat pony", ("PER", "AGI"), 1, {"Flight": 10}, wings=True),
    "buffalo": Kin("Buffalo", ("STR", "PER", "END", "CHA"), 2, {}, horn=True),
    "donkey": Kin("Donkey", ("PER", "CHA", "END", "LCK"), 2, {}),
    "hellhound": Kin("Hellhound", ("STR", "PER", "END"), 1, {"Dig": 10}, biped=True),
    "sand_dog": Kin("Sand dog", ("INT", "AGI", "END"), 1, {"Dig": 10}, biped=True),
    "minotaur": Kin("Minotaur", ("STR", "END"), 1, {}, biped=True),
}


def skills_of(race: Race) -> list[Skill]:
    return sorted([*COMMON_SKILLS, *RACES[race].skills])


def starting_rank(attribute: int, luck: int) -> int:
    return max(5, 2 * attribute + luck // 2 + 2)
