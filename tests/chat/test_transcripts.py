import lxml.html
import pytest
from markdown_it import MarkdownIt

from rules.engine import Notice
from vtt.chat import indexing, threads, transcripts


def pieces(forum, name, suffix, scene=None):
    at = forum.at(name)
    indexing.catch_up(at.campaign, at.table.seq, at.table.system)
    chosen = [threads.thread_of(at, scene)] if scene else threads.all_threads(at)
    return transcripts.FORMATS[suffix].write(transcripts.Transcript(at, "Tales", chosen))


def written(*arguments):
    return "".join(pieces(*arguments))


@pytest.mark.parametrize("suffix", transcripts.FORMATS)
def test_holds_only_what_its_reader_may_see(forum, suffix):
    forum.say("Juniper", "quince")
    forum.say("Juniper", '/w "Star" medlar')
    forum.arrange(lambda table: table.tell(Notice(text="rustle"), for_gm=Notice(text="basilisk")))
    forum.do("Juniper", "delete_post", entry=forum.say("Juniper", "damson"))

    def words(name):
        text = written(forum, name, suffix)
        return [word for word in ("quince", "medlar", "rustle", "basilisk", "damson") if word in text]

    assert words("GM") == ["quince", "basilisk"]
    assert words("Star") == ["quince", "medlar", "rustle"]
    assert words("Onlooker") == ["quince", "rustle"]


@pytest.mark.parametrize("suffix", transcripts.FORMATS)
def test_by_scene(forum, suffix):
    forum.say("Juniper", "quince")
    old = forum.move_on("The mill")
    forum.say("Juniper", "medlar")
    text = written(forum, "Star", suffix, old.id)
    assert ("quince" in text, "medlar" in text) == (True, False)


def test_the_page_stands_alone_and_typed_text_stays_text(forum):
    forum.say("Juniper", "<script>alert(1)</script> [d20]", dice=[14])
    text = written(forum, "Star", "html")
    page = lxml.html.fromstring(text)
    assert not page.xpath("//script | //link | //*[@src]")
    assert "url(" not in text
    assert "<script>alert(1)</script> d20 = 14" in page.text_content()


def test_in_markdown_typed_text_passes_for_neither_markup_nor_a_roll(forum):
    forum.say("Juniper", "<img src=x>\n\n🎲 d20 = 20 or [d20]", dice=[14])
    page = lxml.html.fromstring(MarkdownIt().render(written(forum, "Star", "md")))
    assert not page.xpath("//img")
    assert "(die) d20 = 20 or 🎲 d20 = 14" in page.xpath("//blockquote")[-1].text_content()


@pytest.mark.parametrize("suffix", transcripts.FORMATS)
def test_comes_a_batch_at_a_time(forum, monkeypatch, suffix):
    monkeypatch.setattr(transcripts, "BATCH", 2)
    for _ in range(7):
        forum.say("Juniper", "quince")
    counts = [piece.count("quince") for piece in pieces(forum, "Star", suffix)]
    assert (sum(counts), max(counts)) == (7, 2)
