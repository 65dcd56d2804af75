"""The points on screen: generated or uploaded, then edited."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

from logreg_core import Blob, DataError, Dataset, Source
from logreg_core.exact.evaluation import stratified_split
from logreg_core.numerics.arrays import Indices, Matrix, Vector
from logreg_core.synthetic.shapes import SHAPES, ShapeParameters
from logreg_ui.experiment.memo import Memo
from logreg_ui.settings.edits import Edit, apply_edits
from logreg_ui.settings.schema import MAX_CLASSES, DataSettings

IDS_PER_BLOB = 10_000
FAR_IDS = 1_000_000
FAR_SD = 0.5
#: These decide which random numbers make which point.
_DECIDE_THE_DRAW = ("seed", "shape", "n", "classes", "balance")


@dataclass(frozen=True, eq=False)
class Sample:
    """Class labels here are the numbers 0, 1, ...; an upload's own names are in `class_names`."""

    data: Dataset
    ids: Indices
    held_out: Dataset | None = None
    source: Source | None = None
    class_names: tuple[str, ...] = ()
    #: Shown features are `stretch * drawn + shift`.
    stretch: Vector = field(default_factory=lambda: np.ones(2))
    shift: float = 0.0
    #: For each category of an upload, the level of each row of the upload.
    categories: Mapping[str, ArrayLike] = field(default_factory=dict)
    #: Where `held_out` is a part of an upload: all of its points.
    unsplit: "Sample | None" = None
    #: What has been computed from these points, which lives as long as they do and no longer.
    memo: Memo = field(default_factory=lambda: Memo(40), init=False)

    @property
    def whole(self) -> "Sample":
        """The points in the picture, whether or not the runs train on them."""
        return self.unsplit or self

    @property
    def held(self) -> NDArray[np.bool_]:
        """Which points of the `whole` are held out."""
        return ~np.isin(self.whole.ids, self.ids)

    def as_drawn(self, X: Matrix) -> Matrix:
        """Shown points, in the units of the source."""
        return (X - self.shift) / self.stretch


def sample_for(settings: DataSettings, upload: Sample | None = None) -> Sample:
    """Generated samples are shared between users; an upload stays with its own."""
    own = DataSettings(**{f.name: getattr(settings, f.name) for f in fields(DataSettings)})
    if upload is None:
        return _generated(own)
    whole = upload.memo.get(own.edits, lambda: _edited(upload, own)) if own.edits else upload
    return whole.memo.get("split", lambda: _split(whole, upload)) if own.holdout else whole


def class_count(settings: DataSettings, upload: Sample | None = None) -> int:
    if upload:
        return upload.data.k
    return settings.classes if SHAPES[settings.shape].many_classes else 2


def uploaded(data: Dataset, categories: Mapping[str, ArrayLike] | None = None) -> Sample:
    """`categories` gives, under a column's name, each row's level as text, or "" for none."""
    if data.d != 2 or data.k > MAX_CLASSES:
        raise DataError(
            f"A picture needs 2 features and at most {MAX_CLASSES} classes, not {data.d} and "
            f"{data.k}."
        )
    return replace(numbered(data), categories=categories or {})


def numbered(data: Dataset) -> Sample:
    """A copy, with any number of features and classes."""
    points = Dataset(data.X, data.index, data.feature_names, range(data.k))
    return Sample(points, np.arange(data.n), class_names=tuple(map(str, data.classes)))


def source_for(s: DataSettings) -> Source:
    """The shape's blobs, and the outliers last."""
    pos, neg = (s.pos[0], s.pos[1]), (s.neg[0], s.neg[1])
    layout = ShapeParameters(s.n, s.balance, s.spread, pos, neg, s.ratio, s.classes, s.lift, s.seed)
    blobs = [replace(blob, correlation=s.corr) for blob in SHAPES[s.shape].blobs(layout)]
    far = Blob(int(s.farclass == "pos"), s.far, (s.farat[0], s.farat[1]), FAR_SD)
    return Source((*blobs, far), s.noise)


def draw_sample(s: DataSettings) -> Sample:
    source = source_for(s)
    drawn = source.draw(s.seed)
    firsts = [*(IDS_PER_BLOB * np.arange(len(source.blobs) - 1)), FAR_IDS]
    ids = np.concatenate([i + np.arange(b.n) for i, b in zip(firsts, source.blobs, strict=True)])
    if not s.fartest:
        source = replace(source, blobs=source.blobs[:-1])
    stretch = np.array([s.scale, 1])

    def in_units(data: Dataset) -> Dataset:
        return Dataset(data.X * stretch + s.shift, data.y, ("x₁", "x₂"), data.classes)

    edited, held_out = _edited(Sample(drawn, ids), s), in_units(source.held_out(s.seed))
    return Sample(in_units(edited.data), edited.ids, held_out, source, (), stretch, s.shift)


_generated = lru_cache(maxsize=48)(draw_sample)


def edits_after_redrawing(before: DataSettings, after: DataSettings) -> tuple[Edit, ...]:
    """A relabelled point is kept in place if a new draw gives its id to another point."""
    same_draw = all(getattr(before, name) == getattr(after, name) for name in _DECIDE_THE_DRAW)
    relabels = any(edit.label is not None and not edit.place for edit in after.edits)
    if same_draw or not relabels or before.own or after.own or before.edits != after.edits:
        return after.edits
    old, new = (_places(sample_for(each)) for each in (before, after))
    moved = {id_: place for id_, place in old.items() if new.get(id_) != place}
    return tuple(
        edit if edit.label is None or edit.place else edit._replace(place=moved.get(edit.id))
        for edit in after.edits
    )


def _places(sample: Sample) -> dict[int, tuple[float, float]]:
    places = sample.as_drawn(sample.data.X).round(6).tolist()
    return {id_: (x, y) for id_, (x, y) in zip(sample.ids.tolist(), places, strict=True)}


def _edited(sample: Sample, settings: DataSettings) -> Sample:
    data = sample.data
    ids, X, labels = apply_edits(settings.edits, sample.ids, data.X, data.index, data.k)
    _need_two_classes(labels)
    return replace(sample, data=Dataset(X, labels, data.feature_names, data.classes), ids=ids)


def _split(whole: Sample, upload: Sample) -> Sample:
    """Rows are held out as they were before any edit, so that an edit moves no other point."""
    held = np.isin(whole.ids, stratified_split(upload.data)[1])
    if not held.any():
        return whole
    _need_two_classes(whole.data.index[~held])
    training, test = (whole.data.take(np.flatnonzero(rows)) for rows in (~held, held))
    unsplit = replace(whole)  # without the memo that will hold the result, so with no cycle
    return replace(whole, data=training, ids=whole.ids[~held], held_out=test, unsplit=unsplit)


def _need_two_classes(labels: Indices) -> None:
    if len(set(labels)) < 2:
        raise DataError("That leaves only one class; a classifier needs two or more.")
