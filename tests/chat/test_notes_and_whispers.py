from contextlib import ExitStack, closing

from tests.services.client import Client, demo_links


def test_a_seat_downloads_its_own_notes_and_whispers_and_a_gm_cannot(shared_server):
    links = demo_links(shared_server)
    with ExitStack() as stack:
        gm, star, juniper = (
            stack.enter_context(closing(Client(shared_server, links[name]).connect()))
            for name in ("GM", "Star", "Juniper")
        )
        star.do("add_note", title="Plans", text="Find the bell")
        juniper.do("add_note", title="Doubts", text="Star is odd")
        juniper.do("say", text='/w "Star" Meet at the mill')
        juniper.do("say", text="/w GM I pocket the coin")
        star.do("say", text="Good morning")
        said = ("Find the bell", "Star is odd", "Meet at the mill", "I pocket the coin", "Good morning")

        def downloaded(reader, seat):
            text = reader.http.get(f"{seat.path}notes-and-whispers.md").text
            return [words for words in said if words in text]

        assert downloaded(star, star) == ["Find the bell", "Meet at the mill"]
        assert downloaded(gm, gm) == ["I pocket the coin"]
        assert downloaded(gm, star) == downloaded(juniper, star) == []
