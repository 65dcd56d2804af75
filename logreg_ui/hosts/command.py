"""The `logreg-playground` command."""

import sys
from argparse import ArgumentParser
from functools import partial
from pathlib import Path

from logreg_ui.hosts.site.publishing.errors import PublishError
from logreg_ui.hosts.streamlit.launch import launch

HELP = """\
usage: logreg-playground [OPTION]...
       logreg-playground publish FOLDER [--lecture FILE]...

The first form starts the app. Its options, such as --server.port=8080, go on to
`streamlit run`; `streamlit run --help` lists them.

The second writes the playground as a static site, which needs no server of its own.
See `logreg-playground publish --help`."""
INTERRUPTED = 130


def main() -> None:
    match sys.argv[1:]:
        case ["publish", *arguments]:
            _publish(arguments)
        case ["-h" | "--help", *_]:
            print(HELP)
        case options:
            launch(options)


def _publish(arguments: list[str]) -> None:
    parser = ArgumentParser(
        prog="logreg-playground publish",
        description=(
            "Writes the playground as plain files for any static web host. It needs Node.js, and "
            "the first time also npm, pip and the network."
        ),
    )
    parser.add_argument(
        "folder", metavar="FOLDER", type=Path, help="new, empty, or made by this command"
    )
    parser.add_argument(
        "--lecture",
        metavar="FILE",
        type=Path,
        action="append",
        default=[],
        help="a lecture saved by the app; repeat this for each one",
    )
    given = parser.parse_args(arguments)
    try:
        from logreg_ui.hosts.site.publishing.publish import publish  # the app needs none of this

        publish(given.folder, given.lecture, partial(print, flush=True))
    except PublishError as error:
        sys.exit(f"Not published. {error}")
    except OSError as error:
        sys.exit(f"Not published. {error.filename or given.folder}: {error.strerror or error}.")
    except KeyboardInterrupt:
        print("\nStopped. Nothing was published.", file=sys.stderr)
        sys.exit(INTERRUPTED)
    print(f"Published in {given.folder}. Copy it to any static web host, or try it here with:")
    print(f'    python -m http.server --bind 127.0.0.1 --directory "{given.folder}"')


if __name__ == "__main__":
    main()
