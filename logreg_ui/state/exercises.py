"""Exercises: links that hide controls, set a task, or give each student a seed."""

import unicodedata
import zlib
from typing import Any

from logreg_ui.settings.schema import MAX_SEED, Settings
from logreg_ui.state.shared_parts import Form

MAX_NAME = 80
#: Phones and word processors replace these as they are typed, and copied text has invisible ones.
_PLAIN_MARKS = str.maketrans(
    dict.fromkeys("‘’‛ʼʻ′`´", "'")
    | dict.fromkeys("‐‑‒–—−", "-")
    | dict.fromkeys("“”„", '"')
    | dict.fromkeys("\u00ad\u200b\u200e\u200f\u2060\ufeff", "")
)


def seed_of(name: str) -> int:
    """The same however the name's accents, capitals, spaces, apostrophes and hyphens are typed."""
    plain = " ".join(unicodedata.normalize("NFC", name.translate(_PLAIN_MARKS)).casefold().split())
    return zlib.crc32(plain.encode(errors="replace")) % (MAX_SEED + 1)


def exercise_terms(s: Settings | Form) -> dict[str, Any]:
    """What makes a link an exercise."""
    return {"hide": s.hide, "ask": s.ask, "task": s.task}
