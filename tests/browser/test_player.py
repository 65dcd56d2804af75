"""The player by itself."""

import pytest
from playwright.sync_api import expect

from logreg_ui.experiment.samples import sample_for
from logreg_ui.exports.replay import replay
from logreg_ui.settings.schema import RunSettings
from tests.browser.harness import PROJECTOR
from tests.browser.plain_page import SETTINGS, Embedded, open_plain_page, scene_for

SCENE = scene_for()
SAMPLE = sample_for(SETTINGS)
#: The id, class and place of one point.
ID, LABEL, PLACE = int(SAMPLE.ids[0]), int(SAMPLE.data.index[0]), SAMPLE.data.X[0].tolist()


@pytest.fixture
def page(browser):
    context, faults = browser.new_context(viewport=PROJECTOR, has_touch=True), []
    page = context.new_page()
    page.on("pageerror", lambda error: faults.append(error.stack))
    yield open_plain_page(page)
    context.close()
    assert not faults


@pytest.fixture
def player(page):
    return Embedded(page).show(SCENE)


def finished(requests):
    return [request for request in requests if not request["live"]]


def test_two_players_are_independent(page, player):
    other = Embedded(page, 1).show(SCENE)
    before = player.pixels()
    other.run("player.setTheme(true)")
    assert other.pixels() != before
    other.root.locator("h1").click()
    page.keyboard.press("End")
    other.button("Share").click()
    other.button("Keys").click()
    assert [each.run("player.place.at") for each in (player, other)] == [0, 30]
    assert (player.requests(), other.requests()) == ([], [{"kind": "ShowDialog", "name": "share"}])
    assert other.root.get_by_role("dialog").is_visible()
    player.run("player.refit()")
    assert player.pixels() == before


def test_a_teardown_leaves_nothing(page):
    session = page.context.new_cdp_session(page)

    def traces():
        listeners = []
        for expression in ("window", "document", "document.fonts"):
            target = session.send("Runtime.evaluate", {"expression": expression})["result"]
            found = session.send("DOMDebugger.getEventListeners", {"objectId": target["objectId"]})
            listeners += [listener["type"] for listener in found["listeners"]]
        return listeners, page.content()

    page.locator("section").first.click()  # Playwright adds listeners of its own at the first click
    before = traces()
    player = Embedded(page).show(SCENE)
    player.run("player.setTheme(true), player.help()")
    player.show(SCENE, cue=2, play=True)
    assert traces()[0] != before[0]
    player.run("player.destroy(), player.clock.onTick = () => sent[0].push('tick')")
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    assert (traces(), player.requests()) == (before, [])


def test_a_replay_offers_no_changes(page, player):
    still = Embedded(page, 1, live=False).show(SCENE, undo="Reset")
    assert [each.root.get_attribute("data-live") for each in (player, still)] == ["true", None]
    names = still.root.locator("button, select").evaluate_all(
        "all => all.map((control) => control.ariaLabel ?? control.textContent)"
    )
    assert names == ["Play", "Restart", "Step back", "Step forward", "Speed", "Keys"]


def test_a_cue_is_obeyed_once(player):
    player.show(SCENE, cue=2, at=7).root.press("End")
    assert player.show(scene_for(seed=2), cue=2, at=7).run("player.place.at") == 30
    assert player.show(scene_for(steps=9), cue=2).root.get_attribute("data-step") == "9"
    assert player.show(scene_for(steps=9), cue=3, at=7).run("player.place.at") == 7


def test_a_scene_shown_out_of_the_page_is_drawn_on_its_return(page, player):
    before = player.pixels()
    page.evaluate("(window.away = document.querySelector('section')).remove()")
    player.show(scene_for(seed=2))
    page.evaluate("document.body.prepend(away)")
    page.wait_for_function("old => away.querySelector('canvas').toDataURL() !== old", arg=before)


def test_a_drag_is_one_gesture_in_the_generators_units(page):
    player = Embedded(page).show(scene_for(scale=2.0, shift=1.0))
    player.drag(player.spot(2 * PLACE[0] + 1, PLACE[1] + 1), player.spot(2, 0))
    *middle, last = requests = player.requests()
    assert [request["live"] for request in middle] == [True] * 3
    assert {(r["kind"], r["id"], r["label"], r["gesture"]) for r in requests} == {
        ("EditPoint", ID, LABEL, last["gesture"])
    }
    assert (last["live"], last["place"]) == (False, pytest.approx([0.5, -1], abs=0.03))


def test_a_dragged_point_stays_until_the_answer_puts_it_back(player):
    before = player.pixels()
    player.drag(player.spot(*PLACE), player.spot(0, 0))
    carried = player.pixels()
    assert carried != before
    player.show(scene_for(logy=True), behind=True)
    assert player.pixels() == carried
    assert player.show(scene_for(logy=True)).pixels() == before


@pytest.mark.parametrize("finger", [False, True])
@pytest.mark.parametrize(
    ("tool", "edit"),
    [
        ("Delete", [ID, None, None]),
        ("Relabel", [ID, 1 - LABEL, None]),
        ("Add ▲", [None, 1, pytest.approx(PLACE, abs=0.03)]),
    ],
)
def test_a_double_click_is_one_edit(player, tool, edit, finger):
    player.use(tool)
    player.click(player.spot(*PLACE), 0, 0.2, 2, finger=finger)
    double, later = finished(player.requests())
    assert [double[key] for key in ("id", "label", "place")] == edit
    assert double["gesture"] != later["gesture"]


def test_quick_clicks_are_two_edits_with_another_tool_or_place(player):
    player.use("Relabel")
    player.click(player.spot(*PLACE), 0)
    player.use("Add ●")
    player.click(player.spot(*PLACE), 0.1)
    player.click(player.spot(0, 0), 0.2)
    assert [request["id"] for request in finished(player.requests())] == [ID, None, None]


def test_dragging_a_handle_changes_its_setting(player):
    player.show(scene_for(view="landscape"))
    player.drag(player.spot(1, -2, panel=1), player.spot(2, 1, panel=1))
    requests = player.requests()
    (last,) = finished(requests)
    assert {(r["kind"], r["gesture"]) for r in requests} == {("Change", last["gesture"])}
    start = [float(number) for number in last["values"]["start"].split("_")]
    assert start == pytest.approx([2, 1, 1], abs=0.05)


def test_a_double_click_is_one_fix(player):
    scene = scene_for(runs=(RunSettings(), RunSettings("ls", lr=5.0)))
    player.show(scene).root.press("End")
    box = player.root.get_by_test_id("cure").last.bounding_box()
    player.click((box["x"] + 5, box["y"] + 5), 0, 0.2)
    assert player.requests() == [
        {"kind": "ApplyCure", "run": 2, "values": scene.cards[1].cure.values}
    ]


def test_tools_show_what_was_asked_only_while_behind(player):
    view, log = player.root.get_by_label("View"), player.button("log y")
    view.select_option("gap")
    log.click()
    player.root.get_by_test_id("card").last.click()
    changes = [{"view": "gap"}, {"logy": "1"}, {"run": "2"}]
    assert player.requests() == [{"kind": "Change", "values": values} for values in changes]
    for behind, shown in ((True, ("gap", "true")), (False, ("loss", "false"))):
        player.show(scene_for(seed=2), behind=behind)
        assert (view.input_value(), log.get_attribute("aria-pressed")) == shown


def test_undo_says_what_it_would_undo(player):
    undo, fixed = player.button("Undo"), scene_for(hide=("tools",))
    assert undo.is_disabled()
    player.show(fixed)
    assert undo.is_hidden()
    player.show(fixed, undo="<b>Reset")
    undo.click()
    assert (undo.get_attribute("title"), player.requests()) == (
        "Undo: <b>Reset",
        [{"kind": "Undo"}],
    )


def test_page_wide_keys_act_once_and_need_no_player(page, player):
    player.run("""addPageKeys({
        player: () => players[0],
        turn: (way) => sent[0].push(way),
        undo: () => sent[0].push("undo"),
        redo: () => sent[0].push("redo"),
    })""")
    page.keyboard.press("ArrowRight")
    player.root.press("ArrowRight")
    assert player.run("player.place.at") == 2
    player.run("player.destroy(), players.length = 0")
    for key in ("PageDown", "PageUp", "Control+z", "Control+Shift+Z", "p"):
        page.keyboard.press(key)
    assert player.requests() == [1, -1, "undo", "redo"]
    expect(page.locator("html")).to_have_attribute("data-lp-present", "")


@pytest.mark.parametrize("view", ["loss", "each", "landscape", "surface", "threshold"])
def test_a_panel_with_no_room_does_not_throw(page, player, view):
    scene = scene_for(runs=(RunSettings(),) * 4, view=view)
    page.set_viewport_size({"width": 844, "height": 390})
    player.show(scene)
    for height in range(390, 200, -10):
        player.run("player.root.parentNode.style.height = argument, player.refit()", f"{height}px")
    with page.expect_download():
        player.run("player.save('svg')")


@pytest.mark.parametrize(("form", "start"), [("png", b"\x89PNG"), ("svg", b"<svg")])
def test_the_picture_can_be_saved(page, player, form, start):
    with page.expect_download() as started:
        player.run("player.save(argument)", form)
    assert started.value.suggested_filename == f"picture.{form}"
    assert started.value.path().read_bytes().startswith(start)


def test_a_replay_opens_where_it_was_saved(page):
    page.set_content(replay(SCENE, at=12, speed="2"))
    expect(page.get_by_test_id("player")).to_have_attribute("data-step", "12")
    expect(page.get_by_label("Speed")).to_have_value("2")
    page.keyboard.press("End")
    expect(page.get_by_test_id("player")).to_have_attribute("data-step", "30")
