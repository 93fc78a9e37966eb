from rules.common.approval import excesses_of
from rules.systems.magical_girl.character.library import LibraryAbility, LibraryTrait, offered_abilities
from rules.systems.magical_girl.harm.diseases import LibraryDisease

from ..character.test_creation import plan


def give(school, content, name):
    girl = school.girl()
    school.arrange(lambda table: content.give(table, girl, name, "From the library"))
    return girl


def test_a_given_power_is_ready_to_use(school):
    girl = give(school, LibraryAbility(kind="power", score=7, cost=3), "Starfall")

    check = school.check(girl, "Starfall", 1)

    assert (check.target, check.mep, check.marks) == (7, 3, 1)


def test_a_given_trait_can_be_claimed(school):
    girl = give(school, LibraryTrait(bonus=2), "Calm")

    assert school.check(girl, "Emotions", 1, traits=["Calm"]).target == 7


def test_a_given_disease_is_an_exposure(school):
    girl = give(school, LibraryDisease(virulence=4), "Flu")

    school.answer(9)

    assert school.penalty(girl) == -4


def shelve(school, shelf, name, hidden=False, **content):
    school.do("GM", "write_listing", shelf=shelf.slug, name=name, hidden=hidden, content=content)


def test_the_builder_offers_what_is_in_the_library(school):
    shelve(school, LibraryAbility, "Starfall", kind="power", score=7, cost=3)
    shelve(school, LibraryTrait, "Calm", bonus=2)

    school.do("Juniper", "build_girl", **plan(abilities=["Starfall"], traits=["Calm"]))

    girl = school.character("Noor")
    check = school.check(girl, "Starfall", 1, traits=["Calm"])
    assert (check.target, check.mep) == (9, 3)
    assert excesses_of(school.table, girl) == ()


def test_a_lesson_takes_its_numbers_from_the_library(school):
    shelve(school, LibraryAbility, "Starfall", kind="power", cost=3)

    school.do("Juniper", "ask_to_learn", character=school.girl(), name="Starfall", teacher="Suzu")

    assert school.prompt.question.ability.cost == 3


def test_a_trait_that_is_asked_for_takes_its_bonus_from_the_library(school):
    shelve(school, LibraryTrait, "Calm", bonus=2)
    girl = school.girl()
    school.set(girl, "emotion", 50)

    school.do("Juniper", "ask_for_trait", character=girl, name="calm", reason="She faced it.")

    assert school.prompt.question.trait.bonus == 2


def test_a_hidden_listing_or_one_named_as_an_attribute_is_not_on_offer(school):
    before = offered_abilities(school.table)

    shelve(school, LibraryAbility, "Doom", hidden=True)
    shelve(school, LibraryAbility, "Fitness")

    assert offered_abilities(school.table) == before
