from playwright.sync_api import expect

from tests.browser.group import BESIDE_A_CALL, PHONE, assert_accessible, connected, dialog, log, press, say


def test_a_call_with_hands_and_the_pause_card(new_group, shared_server):
    group = new_group(shared_server, "roleplaying_is_magic")
    gm, star, juniper = group.seat("GM"), group.seat("Star", PHONE), group.seat("Juniper", BESIDE_A_CALL)

    press(gm, "Menu")
    press(gm, "Video call and stream view")
    gm.get_by_label("Link to your video call").fill("meet.example.org/ponies")
    press(gm, "Save")
    expect(star.get_by_role("link", name="Join the call")).to_have_attribute("href", "https://meet.example.org/ponies")
    press(gm, "Close")

    press(star, "Raise your hand")
    press(gm, "Spotlight: Star raised a hand")
    press(gm, "Give the spotlight to Star")
    expect(star.get_by_role("button", name="Raise your hand")).to_be_visible()

    press(juniper, "Pause")
    press(star, "Lines and veils")
    star.get_by_label("Something to keep away from").fill("Spiders")
    press(star, "Add a line")
    press(gm, "Lines and veils")
    expect(dialog(gm)).to_contain_text("Spiders")
    press(gm, "Close")
    assert_accessible(juniper)
    press(gm, "Resume play")
    expect(juniper.locator(".pause-card")).to_have_count(0)


def test_view_as_and_the_stream_hold_no_secret(new_group, shared_server):
    group = new_group(shared_server, "roleplaying_is_magic")
    gm, star = group.seat("GM"), group.seat("Star")
    villain = gm.locator(".character", has=gm.get_by_role("button", name="Reveal")).locator("b").first.inner_text()
    press(gm, "Menu")
    press(gm, "Video call and stream view")
    obs = group.browser()
    obs.goto(gm.get_by_label("With a transparent background").input_value())
    connected(obs)
    press(gm, "Close")
    press(gm, "View as…")
    with gm.context.expect_page() as opened:
        dialog(gm).get_by_role("link", name="Star", exact=True).click()
    borrowed = connected(opened.value)

    for text in ("/w Juniper quince", "/gr d6 damson", "/r d20 for all"):
        say(star, text)

    expect(log(obs)).to_contain_text("for all")
    expect(log(borrowed)).to_contain_text("for all")
    expect(borrowed.get_by_text("You are viewing the table as Star")).to_be_visible()
    assert "damson" in borrowed.content()
    for secret in (villain, "quince"):
        assert secret not in f"{borrowed.content()}{obs.content()}{obs.received}"
    assert "damson" not in f"{obs.received}"
    assert obs.screenshot(omit_background=True) != obs.screenshot()
    assert_accessible(obs)

    obs.add_style_tag(content=".stream-party { display: none }")  # as OBS applies its Custom CSS
    expect(obs.locator(".stream-party")).to_be_hidden()
