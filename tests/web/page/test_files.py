"""What the page's files may hold."""

import re

from support import ROOT

FILES = {
    file.name: file.read_text(encoding="utf-8")
    for file in (ROOT / "src" / "noughts" / "web" / "page").iterdir()
}


def files_with(pattern):
    return [name for name, text in FILES.items() if re.search(pattern, text)]


def test_the_page_is_small():
    assert 0 < sum(len(text.encode()) for text in FILES.values()) < 150_000


def test_nothing_is_used_that_safari_15_lacks():
    css = r"\dcq[whib]|@container|color-mix|light-dark|subgrid|@media[^{]*[<>]|\n\s*&"
    javascript = r"\(\?<[=!]|\bstatic \{|\.toSorted|groupBy|checkVisibility|[pP]opover"
    assert files_with(f"{css}|{javascript}") == []


def test_one_file_has_absolute_addresses_and_one_knows_of_sockets():
    assert files_with(r"""["'(]/page/""") == ["index.html"]
    assert files_with("(?i)socket") == ["connection.js"]
