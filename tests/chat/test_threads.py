import pytest

from rules.engine import Scene
from tests.chat.test_transcripts import pieces
from vtt.chat import indexing, threads
from vtt.chat.index import log_page
from vtt.table import log


def shown(page):
    return [int(seq) for seq in page.xpath("//*[@class='thread']/*/@data-seq")]


def titles(forum, name):
    return forum.page(name, "threads").xpath("//h3/text()")


def test_a_thread_holds_what_the_seat_could_read_in_its_scene(forum):
    public, whisper = forum.say("Juniper", "hello"), forum.say("Juniper", "/w gm psst")
    old = forum.move_on("The mill")
    forum.say("Juniper", "later")

    assert shown(forum.page("Star", f"threads/{old.id}"))[-1] == public
    assert shown(forum.page("GM", f"threads/{old.id}"))[-2:] == [public, whisper]
    assert titles(forum, "Star") == ["The mill", old.title]


def test_a_deleted_scene_keeps_its_thread_and_is_still_searched(forum):
    said = forum.say("Juniper", "quince")
    old = forum.move_on("The mill")

    forum.do("GM", "delete_scene", scene=old)

    for name in ("GM", "Star"):
        assert said in shown(forum.page(name, f"threads/{old.id}"))
        assert titles(forum, name) == ["The mill", old.title]
        for text in (forum.get(name, "search?q=quince").text, "".join(pieces(forum, name, "html"))):
            assert "quince" in text
            assert old.title in text


def test_a_prepared_scene_is_as_absent_as_one_that_never_was(forum):
    secret = forum.get("Star", f"threads/{forum.table.scenes('prepared')[0].id}")
    assert (secret.status_code, secret.text) == (404, forum.get("Star", "threads/77").text)


def test_a_title_changed_after_a_scene_ended_stays_with_the_gm(forum):
    forum.do("GM", "edit_scene", scene=forum.table.scene, title="The inn")
    forum.say("Juniper", "hello")
    forum.do("GM", "edit_scene", scene=forum.move_on("The mill"), title="The traitor's inn")
    assert (titles(forum, "Star")[1], titles(forum, "GM")[1]) == ("The inn", "The traitor's inn")


def test_a_whisper_from_another_scene_does_not_name_it(forum):
    lair = forum.arrange(lambda table: table.add(Scene, title="The lair", status="live"))
    forum.arrange(lambda table: table.update(forum.seat("Juniper"), scene=lair.id))
    forum.say("Juniper", "for those here")
    whisper = forum.say("Juniper", '/w "Star" help')

    assert titles(forum, "Star")[1:] == [threads.ELSEWHERE]
    assert shown(forum.page("Star", f"posts/{whisper}")) == [whisper]


def test_a_long_thread_pages_both_ways(forum):
    forum.move_on("The mill")
    posts = [forum.table.seq, *(forum.say("Juniper", f"post {number}") for number in range(threads.PAGE * 2 + 3))]

    def page(**query):
        return shown(forum.page("Juniper", "threads/0", **query))

    assert page(**{"from": 0}) == posts[: threads.PAGE]
    assert page(**{"from": posts[threads.PAGE]}) == posts[threads.PAGE : threads.PAGE * 2]
    assert page(**{"from": 10**16}) == posts[-threads.PAGE :]
    assert page(before=posts[-1]) == posts[-threads.PAGE - 1 : -1]


def test_a_post_link_opens_for_whichever_seat_may_read_it(forum):
    whisper = forum.say("Juniper", '/w "Star" psst')
    answer = forum.device("GM", "Star").get(f"/t/{forum.campaign}/post/{whisper}")
    assert answer.url == f"{forum.path('Star')}#posts/{whisper}"


def test_a_post_link_tells_others_nothing(forum):
    public, whisper = forum.say("Juniper", "hello"), forum.say("Juniper", '/w "Star" psst')
    gm, stranger = forum.device("GM"), forum.device()
    answers = [
        gm.get(f"/t/{forum.campaign}/post/{whisper}"),
        gm.get(f"/t/{forum.campaign}/post/{10**30}"),
        stranger.get(f"/t/{forum.campaign}/post/{public}"),
        stranger.get("/t/1/post/1"),
    ]
    assert {(answer.status_code, answer.text) for answer in answers} == {(404, answers[0].text)}


@pytest.mark.parametrize("topic", ["", *log.TOPICS])
@pytest.mark.parametrize("name", ["GM", "Star", "Star Petal"])
def test_the_log_pages_the_same_with_the_index_as_without(forum, monkeypatch, name, topic):
    monkeypatch.setattr(log, "NEARBY", 4)
    for text in ("/me waves", "/r d6", '/w "Star" psst', "/gr d4", "hello") * 15:
        forum.say("Juniper", text)
    at = forum.at(name)
    scanned = at.log.page(at.viewer, at.table.seq + 1, topic)

    assert indexing.catch_up(at.campaign, at.table.seq, at.table.system) == at.table.seq
    assert at.log.page(at.viewer, at.table.seq + 1, topic, log_page) == scanned
