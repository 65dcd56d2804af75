"""Who is at this machine, and the addresses by which others reach it. It sends nothing."""

import os
import re
from collections.abc import Iterable, Mapping
from ipaddress import ip_address

#: The adapters of containers, virtual machines and tunnels, which phones are rarely on.
_VIRTUAL = re.compile(
    r"^(br-|bridge|u?tun|tap|wg|zt|ppp|lxc|lxd|cni)|docker|veth|virbr|vbox|vmnet|virtual|vpn"
    r"|tailscale|wireguard|vmware|\btap-|wintun|zerotier|anyconnect|pangp|bluetooth",
    re.IGNORECASE,
)
_WIRELESS = re.compile(r"^(wl|en0)|wi-?fi|wireless|802\.11", re.IGNORECASE)
_FORWARDED = re.compile(r"(x-)?forwarded|x-real-ip|via$", re.IGNORECASE)


def ranked(found: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Of some addresses and their adapters' names, those that a phone might reach, best first."""
    usable = [
        (address, name)
        for address, name in found
        if not (ip_address(address).is_loopback or ip_address(address).is_link_local)
    ]
    usable.sort(key=lambda each: (bool(_VIRTUAL.search(each[1])), not _WIRELESS.search(each[1])))
    return dict(usable)


def own_addresses() -> dict[str, str]:
    import ifaddr  # not needed for a first picture

    if (named := os.environ.get("LOGREG_ROOM_ADDRESS")) is not None:
        return dict.fromkeys(named.split(), "this machine")
    # On Windows an address has the connection's name, and its adapter has the hardware's.
    return ranked(
        (str(ip.ip), ", ".join(dict.fromkeys([ip.nice_name, adapter.nice_name])))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if ip.is_IPv4
    )


def is_at_the_machine(peer: str, port: int, headers: Mapping[str, str]) -> bool:
    """Whether a websocket comes straight from a browser here. A proxy here is on loopback too.

    nginx's usual recipe gives itself away by its "upgrade", which browsers spell with a capital.
    """
    host = headers.get("host", "")
    return (
        peer.removeprefix("::ffff:") in ("127.0.0.1", "::1")
        and host in (f"{name}:{port}" for name in ("localhost", "127.0.0.1", "[::1]", "0.0.0.0"))
        and headers.get("origin", "").partition("://")[2] == host
        and headers.get("connection") != "upgrade"
        and not any(map(_FORWARDED.match, headers))
    )
