from rules.videocall.safety import boundaries
from tests.scenarios import Case
from tests.scenarios.common import common


@common("set_video_link")
def spectators_never_get_it(table):
    address = f"meet.example.org/{table.secret('one', 'other')}"
    return Case("GM", address=address, insiders=["Juniper", "Star", "Star Petal"])


@common("raise_hand")
def hand_up(table):
    return Case("Star", up=True)


@common("give_spotlight")
def over_to_star(table):
    table.do("Star", "raise_hand", up=True)
    return Case("GM", seat=table.seat("Star"))


@common("pause")
def by_whom_is_the_secret(table):
    return Case(table.secret("Juniper", "Star"), insiders=["Juniper", "Star"])


@common("resume")
def play_on(table):
    table.do("Star", "pause")
    return Case("GM")


@common("add_boundary")
def a_line(table):
    return Case(
        "Star", kind="line", text=table.secret("Spiders", "Drowning"), insiders=["Juniper", "Star", "Star Petal"]
    )


@common("remove_boundary")
def agreed(table):
    table.do("Star", "add_boundary", kind="veil", text="Spiders")
    return Case("GM", boundary=boundaries(table.table)[0])
