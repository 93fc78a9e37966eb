"""Editing and deleting posts."""

from tests.scenarios import Case
from tests.scenarios.common import common


def dialogs(entry):
    return [f"table/dialogs/entry/{entry.id}", f"posts/dialogs/edit/{entry.id}"]


@common("edit_post")
def rewords_around_a_roll(table):
    post = table.do("Juniper", "say", text="I jump [d20]", dice=[12])
    return Case("Juniper", entry=post, text="I leap [[roll 1]] and land", dialogs=dialogs(post))


@common("edit_post")
def rewords_a_whisper(table):
    post = table.do("Juniper", "say", text=f"/w Star {table.secret('yes', 'no')}")
    text = table.secret("always", "never")
    return Case("Juniper", entry=post, text=text, insiders=["Juniper", "Star"], dialogs=dialogs(post))


@common("delete_post")
def the_gm_deletes_a_post_with_a_roll(table):
    post = table.do("Juniper", "say", text="I jump [d20]", dice=[12])
    return Case("GM", entry=post, dialogs=dialogs(post))
