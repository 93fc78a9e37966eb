import pytest

from tests.live.stage import Stage


@pytest.mark.parametrize("through", ["this process", "another process"])
@pytest.mark.parametrize(("command", "fields"), [("edit_post", {"text": "Two gems"}), ("delete_post", {})])
def test_changing_a_whispered_part_sends_outsiders_nothing(staged, through, command, fields):
    stage = Stage("freeform")
    post = stage.do("Juniper", "say", text="I nod.\n/w gm I pocket the gem")
    stage.open_pages()
    fields = {"entry": post.id, "part": 1, **fields}

    if through == "this process":
        stage.send("Juniper", command, fields)
    else:
        stage.do("Juniper", command, **fields)

    resent = {name for name, each in stage.browsers.items() if any("revised" in frame for frame in each.frames)}
    assert resent == {"GM", "Juniper"}
