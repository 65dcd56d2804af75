"""A link to hand out, and its QR code."""

import io
from ipaddress import ip_address
from urllib.parse import urlsplit

import streamlit as st

from logreg_ui.app.screen import Permalink

#: Past this, a code is too fine to scan from a seat in a room.
LONGEST_QR = 1200
#: The quiet zone that the standard asks for, in modules.
QR_BORDER = 4


def draw(permalink: Permalink, base: str) -> str:
    link = f"{base}{permalink.address.page}?{permalink.address.query}"
    (_qr if permalink.qr else _written)(link)
    return link


def _written(link: str) -> None:
    st.code(link, language=None, wrap_lines=True, height=110)
    if is_loopback(urlsplit(link).hostname or ""):
        st.warning(
            "Other machines cannot reach this address. Start the app with "
            "`--server.address 0.0.0.0`, and open it by this machine's network name."
        )


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host.rpartition(".")[2] == "localhost"


def qr_code(link: str) -> bytes:
    import segno  # not needed for a first picture

    image = io.BytesIO()
    segno.make_qr(link, error="l").save(image, kind="png", scale=10, border=QR_BORDER)
    return image.getvalue()


def _qr(link: str) -> None:
    if len(link) > LONGEST_QR:
        st.caption("This link is too long for a QR code that scans well.")
    else:
        st.image(qr_code(link), width="stretch", caption="QR code of the link", output_format="PNG")
