"""What any host says of a link that is handed out, and its QR code."""

import io
from ipaddress import ip_address
from urllib.parse import urlsplit

#: Past this, a code is too fine to scan from a seat in a room.
LONGEST_QR = 1200
TOO_LONG = "This link is too long for a QR code that scans well."
#: The quiet zone that the standard asks for, in modules.
QR_BORDER = 4


def is_loopback(link: str) -> bool:
    host = urlsplit(link).hostname or ""
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host.rpartition(".")[2] == "localhost"


def qr_code(link: str) -> bytes:
    import segno  # not needed for a first picture

    image = io.BytesIO()
    segno.make_qr(link, error="l").save(image, kind="png", scale=10, border=QR_BORDER)
    return image.getvalue()
