"""The magical-girl game's commands, and the alarm that it is the first to use."""

from functools import partial

from rules.engine import Character
from rules.engine.alarms import Alarm
from rules.systems.magical_girl.character.npcs import PRESETS
from rules.systems.magical_girl.character.sheet import ATTRIBUTES
from tests.scenarios import Case, scenario

girls = partial(scenario, "magical_girl")
HERE = "systems/magical_girl/dialogs"


def maelle(table):
    return table.character("Maëlle")


def demon(table, hidden=True):
    """With secret numbers, and a secret name while hidden."""
    name = table.secret("Mirrorback", "Sliver") if hidden else "Imp"
    sheet = PRESETS["demon"].sheet.but(hp_human=table.secret(20, 30))
    sheet = sheet.but(attributes=sheet.attributes.but(fitness=table.secret(7, 8)))
    return table.arrange(lambda draft: draft.add(Character, name=name, npc=True, hidden=hidden, sheet=sheet))


def expose(table):
    table.do("GM", "start_outbreak", characters=[maelle(table)], disease="Flu", virulence=4)
    return table.prompt


def infect(table):
    table.do("Juniper", "answer_check", prompt=expose(table), dice=[9])


def tire(table):
    table.do("GM", "adjust_track", character=maelle(table), track="stamina", by=-8)


def practise(table):
    for _ in range(3):
        table.do("Juniper", "check", character=maelle(table), claim={"using": "Dodging"})


def ask_to_learn(table):
    table.do("Juniper", "ask_to_learn", character=maelle(table), name="Ward", teacher="Suzu")
    return table.prompt


def move(table):
    table.do("GM", "award_emotion", characters=[maelle(table)], points=50)


@girls("check")
def with_a_power_and_effort(table):
    claim = {"using": "Bolt of light", "effort": True, "traits": ["Brave"]}
    return Case("Juniper", character=maelle(table), claim=claim, dice=[3, 4])


@girls("check")
def by_an_npc_in_plain_sight(table):
    return Case("GM", character=demon(table, hidden=False), claim={"using": "Fitness", "effort": True}, dice=[8, 2])


@girls("check")
def by_a_hidden_npc(table):
    return Case("GM", character=demon(table), claim={"using": "Fighting"})


@girls("call_check")
def with_a_secret_modifier(table):
    return Case("GM", characters=[maelle(table), demon(table)], modifier=table.secret(-1, -2), secret=True)


@girls("answer_check")
def against_a_secret_modifier(table):
    table.do("GM", "call_check", characters=[maelle(table)], using="Sports", modifier=table.secret(-1, -2), secret=True)
    return Case("Juniper", prompt=table.prompt, dice=[2])


@girls("answer_check")
def catching_a_disease(table):
    return Case("Juniper", prompt=expose(table), dice=[9])


@girls("answer_check")
def learning_a_power(table):
    table.do("GM", "allow_lesson", prompt=ask_to_learn(table))
    return Case("Juniper", prompt=table.prompt, dice=[2])


@girls("start_outbreak")
def rolled_at_once(table):
    exposed = [*table.table.party, demon(table)]
    return Case("GM", characters=exposed, disease="Flu", virulence=8, roll_now=True, dice=[1, 9, 9, 9])


@girls("allow_precautions")
def after_the_outbreak_began(table):
    return Case("GM", prompt=expose(table), precautions=2)


@girls("give_care")
def to_the_sick(table):
    infect(table)
    return Case("GM", character=maelle(table), disease="Flu", care=2)


@girls("override_illness")
def to_a_lighter_case(table):
    infect(table)
    return Case("GM", character=maelle(table), disease="Flu", penalty=1, hp_owed=4)


@girls("resubmit_sheet")
def after_it_was_sent_back(table):
    table.do("GM", "review_sheet", character=maelle(table), approve=False)
    return Case("Juniper", character=maelle(table), dialogs=[f"{HERE}/entries/{maelle(table).id}"])


@girls("cure")
def at_once(table):
    infect(table)
    return Case("GM", character=maelle(table), disease="Flu")


@girls("skip_time")
def through_a_whole_illness(table):
    table.do("GM", "start_outbreak", characters=[demon(table)], disease="Rot", virulence=2, roll_now=True, dice=[10])
    infect(table)
    return Case("GM", days=365, dice=[1, 10, 2])


@girls("rest")
def when_tired(table):
    tire(table)
    return Case("Juniper", character=maelle(table))


@girls("take_a_break")
def for_two_hours(table):
    tire(table)
    return Case("GM", characters=table.table.party, hours=2, dice=[9, 2])


@girls("pass_the_night")
def on_too_little_sleep(table):
    return Case("GM", hours={maelle(table): 5})


@girls("hold_class")
def with_a_drowsy_pupil(table):
    tire(table)
    return Case("GM")


@girls("wound")
def into_the_critical_range(table):
    return Case("GM", characters=[maelle(table), demon(table, hidden=False)], points=9)


@girls("restore")
def hit_points(table):
    table.do("GM", "wound", characters=[maelle(table)], points=3)
    return Case("GM", characters=[maelle(table)], points=2)


@girls("transform")
def into_a_magical_girl(table):
    return Case("Juniper", character=maelle(table), transformed=True)


@girls("end_session")
def with_three_marks(table):
    practise(table)
    return Case("GM", dice=[9])


@girls("ring_alarm")
def at_midnight(table):
    practise(table)
    (alarm,) = table.table.children(Alarm, None)
    table.arrange(lambda draft: draft.update(alarm, due=0))
    return Case(None, alarm=alarm, dice=[2])


@girls("ask_to_learn")
def a_skill_of_her_own(table):
    dialogs = [f"{HERE}/learn/{maelle(table).id}"]
    return Case("Juniper", character=maelle(table), own_idea="Fencing", teacher="Her aunt", dialogs=dialogs)


@girls("allow_lesson")
def with_a_cost(table):
    return Case("GM", prompt=ask_to_learn(table), cost=2)


@girls("decline_request")
def a_lesson(table):
    return Case("GM", prompt=ask_to_learn(table))


@girls("award_emotion")
def for_a_confession(table):
    return Case("GM", characters=[maelle(table)], points=10, reason="She told the truth.")


@girls("ask_for_trait")
def to_gain(table):
    move(table)
    dialogs = [f"{HERE}/trait/{maelle(table).id}"]
    return Case("Juniper", character=maelle(table), name="Popular", reason="She won the relay", dialogs=dialogs)


@girls("allow_trait")
def to_shed(table):
    move(table)
    table.do("Juniper", "ask_for_trait", character=maelle(table), name="Brave", shed=True, reason="The mirror")
    return Case("GM", prompt=table.prompt)


@girls("roll_attributes")
def six_dice(table):
    return Case("Star", dice=[1, 2, 3, 4, 5, 6])


@girls("build_girl")
def from_points(table):
    attributes = dict(zip(ATTRIBUTES, (6, 6, 6, 6, 6, 5), strict=True))
    backstory = table.secret("A changeling", "An heiress")
    return Case("Star", name="Noor", attributes=attributes, abilities=["Ward"], backstory=backstory, insiders=["Star"])


@girls("add_npc")
def hidden_from_a_preset(table):
    return Case("GM", name=table.secret("Nox", "Vesper"), preset=table.secret("rival", "imp"), hidden=True)


@girls("edit_ability")
def of_an_npc(table):
    imp = demon(table, hidden=False)
    return Case("GM", character=imp, entry="Fighting", score=table.secret(2, 9), dialogs=[f"{HERE}/entries/{imp.id}"])


@girls("edit_trait")
def of_a_girl(table):
    return Case("GM", character=table.character("Odile"), name="Stubborn", bonus=1)


@girls("awaken")
def an_ordinary_girl(table):
    rules = [f"{HERE}/rules/{topic}" for topic in ("checks", "stamina", "disease", "harm", "growth", "traits")]
    return Case("GM", character=table.character("Odile"), dialogs=rules)
