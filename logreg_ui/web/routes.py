"""Where a host keeps its pages."""

from dataclasses import dataclass
from urllib.parse import urlunsplit

from logreg_ui.state.addresses import Address


@dataclass(frozen=True)
class Routes:
    #: The address of the home page. It ends in a slash, or in the name of a folder's index.
    base: str = "./"
    #: Whether each page is a folder.
    folders: bool = False
    #: What to do if other machines cannot reach `base`.
    how_to_share: str = ""

    def href(self, address: Address) -> str:
        root, _, index = self.base.rpartition("/")
        path = f"{root}/{address.page}"
        if self.folders:
            path = f"{path.removesuffix('/')}/{index}"
        return path + urlunsplit(("", "", "", address.query, address.fragment))


RELATIVE = Routes()
