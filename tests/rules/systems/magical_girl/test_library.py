from rules.systems.magical_girl.library import LibraryAbility, LibraryDisease, LibraryTrait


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
