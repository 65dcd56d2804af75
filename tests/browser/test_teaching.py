import re

from playwright.sync_api import expect


def test_a_whole_lesson(app):
    page = app.page
    app.open("lessons", player=False)
    page.get_by_role("link", name="confidently wrong start").click()
    expect(page.get_by_text("Is the gradient large or small?")).to_be_visible()
    expect(app.sidebar).to_be_hidden()
    expect(app.player).not_to_contain_text("Outcome")

    app.button("Large for both losses").click()
    expect(app.button("Pause")).to_be_visible()
    expect(app.player).not_to_contain_text("Outcome")

    app.button("Explain").click()
    expect(page.get_by_text("Not quite.")).to_be_visible()
    expect(page.get_by_text("2.5×10⁻⁵ for Brier")).to_be_visible()
    app.settle()  # the words come before the picture and its cue
    page.keyboard.press("End")
    expect(app.cards.first).to_contain_text("stalled")
    app.button("Repeat on 100 seeds").click()
    expect(page.get_by_text("holds on 100 of 100")).to_be_visible()

    app.button("Now start wrong, but less confident").click()
    expect(page.get_by_text("The result has changed")).to_be_visible()
    app.settle()
    page.get_by_role("link", name="Open in the playground").click()
    expect(page).to_have_url(re.compile(r"/\?.*loss1=brier.*start=-1_-1_0"))


def test_a_lesson_says_when_a_change_breaks_its_claim(app):
    app.open("lessons?lesson=2&stage=explain&start=1_1_0")
    expect(app.page.get_by_text("claim no longer holds")).to_be_visible()
    app.button("Restore the lesson").click()
    expect(app.page.get_by_text("Tiny for Brier only")).to_be_visible()


def test_present_mode_and_the_clicker(app):
    page = app.page
    app.open()
    size = app.player.evaluate("e => parseFloat(getComputedStyle(e).fontSize)")
    page.keyboard.press("p")
    expect(app.sidebar).to_be_hidden()
    assert app.player.evaluate("e => parseFloat(getComputedStyle(e).fontSize)") > size
    page.keyboard.press("?")
    expect(page.get_by_role("dialog", name="Keys")).to_contain_text("Page Down")

    app.open("lessons?lesson=4")
    for key, address in (
        ("PageDown", "stage=play"),
        ("PageDown", "stage=explain"),
        ("PageDown", "pos=0.25.*stage=cure"),
        ("PageUp", "^(?!.*pos=).*stage=explain"),
        ("PageDown", "stage=cure"),
        ("PageDown", "lesson=11"),
        ("PageUp", "lesson=4"),
    ):
        with app.redrawn():
            page.keyboard.press(key)
        expect(page).to_have_url(re.compile(address))


def test_a_lecture_is_built_kept_and_opened(app, visitor, tmp_path):
    page = app.page
    app.open("?seed=9&at=7").button("Add to my lecture").dblclick()
    expect(page.get_by_text("Added as slide 1")).to_be_visible()
    app.go("Lectures")
    expect(page.get_by_label("Title of slide")).to_have_count(1)
    page.get_by_label("Title of slide 1").fill("**Mine** <b>")
    (tmp_path / "lecture.json").write_bytes(app.download("Save as a file"))

    by_link = visitor().open(page.locator("pre").inner_text(), player=False)
    by_file = visitor().open("lecture", player=False)
    by_file.page.locator("input[type=file]").set_input_files(tmp_path / "lecture.json")
    for other in (by_link, by_file):
        other.button("Start my lecture").click()
        expect(other.page.get_by_role("heading", name="**Mine** <b>")).to_be_visible()
        other.at_step(0)
        assert "seed=9" in other.page.url


def test_a_shared_link_hides_controls_and_seeds_by_name(app, visitor):
    page = app.page
    app.open().button("Share").click()
    expect(page.get_by_text("Other machines cannot reach this address")).to_be_visible()
    expect(page.get_by_role("dialog").locator("img")).to_be_visible()
    page.get_by_text("Give each student a seed").click()
    expect(page.locator("pre")).to_contain_text("ask=1")
    seeds = []
    for name in ("Ada Lovelace", " ada  lovelace", "Grace"):
        student = visitor().open(page.locator("pre").inner_text() + "&hide=all")
        expect(student.sidebar).to_be_hidden()
        with student.redrawn():
            student.page.get_by_label("Type your name").fill(name)
            student.page.keyboard.press("Enter")
        seeds.append(re.search(r"seed=(\d+)", student.page.url)[1])
    assert seeds[0] == seeds[1] != seeds[2]
