"""How soon Streamlit shows the first picture, beside a page with one slider."""

from contextlib import contextmanager
from statistics import median

from benchmarks.in_page import first_picture
from tests.browser.harness import ROOT, chromium, serving

ONE_SLIDER = ROOT / "benchmarks/one_slider.py"


def default_streamlit():
    """Away from the checkout, the baseline has Streamlit's own settings but for these."""
    private = ["--server.address=127.0.0.1", "--browser.gatherUsageStats=false"]
    return serving(ONE_SLIDER, flags=private, folder=ONE_SLIDER.parent)


@contextmanager
def three_servers():
    """This app; one slider with Streamlit's default settings; and one slider with this app's."""
    with (
        serving() as (ours, _),
        default_streamlit() as (default, _),
        serving(ONE_SLIDER) as (tuned, _),
    ):
        yield ours, default, tuned


def main():
    new, warm = [], []
    with chromium() as browser:
        for _ in range(5):
            with three_servers() as addresses:
                for rounds in (new, warm):
                    rounds.append([first_picture(browser, address) for address in addresses])
    for name, rounds in (("new", new), ("warm", warm)):
        ours, default, tuned = map(median, zip(*rounds, strict=True))
        print(
            f"first picture, {name} server: {ours:.2f} s; one slider {default:.2f} s by default "
            f"and {tuned:.2f} s tuned; ratios {ours / default:.2f} and {ours / tuned:.2f}"
        )


if __name__ == "__main__":
    main()
