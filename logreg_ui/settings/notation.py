"""The two ways in which textbooks write the same model."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Notation:
    name: str
    #: The weights, in plain text and in TeX.
    w: str
    tex: str
    #: The negative and the positive label.
    labels: tuple[str, str]
    #: The label as ±1, and as 0 or 1.
    sign: str
    bit: str

    def gloss(self, template: str) -> str:
        """A sentence for any symbol in the template that this notation has to introduce."""
        return (
            " Here ${t=(y+1)/2}$." if r"\T" in template.split(" || ")[0] and self.bit == "t" else ""
        )

    def formula(self, template: str) -> str:
        r"""Fill in TeX that says \W for the weights, \Y for the ±1 label and \T for the 0/1 one.

        Where textbooks differ by more than symbols, the template is "±1 form || 0/1 form".
        """
        either = template.split(" || ")
        template = either[-1 if self.bit == "y" else 0]
        for macro, symbol in ((r"\W", self.tex), (r"\Y", self.sign), (r"\T", self.bit)):
            template = template.replace(macro, f"{{{symbol}}}")
        return template


NOTATIONS = {
    "pm": Notation("Labels ±1, weights w", "w", "w", ("−1", "+1"), "y", "t"),
    "01": Notation("Labels 0/1, weights θ", "θ", r"\theta", ("0", "1"), "(2y-1)", "y"),
}
