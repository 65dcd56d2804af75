"""What users have stored opens as it did when they stored it."""

import json
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import pytest

from logreg_ui.course import beyond
from logreg_ui.experiment import Experiment
from logreg_ui.experiment.samples import sample_for
from logreg_ui.exports import saved
from logreg_ui.lectures.lecture import Lecture
from logreg_ui.lessons import LESSONS
from logreg_ui.settings import query as link
from logreg_ui.settings.changes import flatten
from tests.ui.openings import OPENINGS

STORED = Path(__file__).parents[1] / "stored"
LINKS = json.loads((STORED / "links-1.json").read_text())


def opened(page, query):
    defaults = LESSONS[query["lesson"]].opening if page == "lessons" else OPENINGS[page]
    if page == "beyond":
        defaults = beyond.OPENINGS[query.get("part", "features")]
    settings, problems = link.read(query, defaults)
    assert not problems
    return settings


@pytest.mark.parametrize("stored", LINKS, ids=lambda stored: stored["link"][:30])
def test_a_link_means_what_it_meant(stored):
    """A link leaves out what its page opens with, so those values are part of the format."""
    address = urlsplit(stored["link"])
    settings = opened(address.path.strip("/"), dict(parse_qsl(address.query)))
    meant = dict(parse_qsl(stored["means"], keep_blank_values=True))
    assert meant.items() <= link.as_text(settings, flatten(settings)).items()
    first_losses = [fit.run.losses[:3][-1] for fit in Experiment(settings).fits]
    assert first_losses == pytest.approx(stored["losses at step 2"], rel=1e-9)


def test_an_experiment_file():
    state, upload = saved.load((STORED / "experiment-1.json").read_bytes())
    settings = opened(state.page, state.query)
    e = Experiment(settings, sample_for(settings, upload))
    assert (e.class_names, e.sample.data.feature_names) == (("no", "yes"), ("hours", "sleep"))
    assert e.sample.data.X.tolist() == [[2, 7], [3, 5], [4, 8], [5, 6], [6, 6], [9, 9]]
    assert (e.chosen.loss.name, e.chosen.method.name) == ("Brier", "Newton")


def test_a_lecture_file_and_its_link():
    lecture = Lecture.from_json((STORED / "lecture-1.json").read_bytes())
    address = urlsplit((STORED / "lecture-1.url").read_text().strip())
    assert Lecture.from_code(dict(parse_qsl(address.query))["deck"]) == lecture
    assert [slide.title for slide in lecture.slides] == ["Opening", "Far points"]
    assert [opened(slide.page, slide.query).seed for slide in lecture.slides] == [9, 1]
