"""Leaving out what an earlier --out wrote among the submissions, as it is nobody's work."""

from dataclasses import replace

from noughts.submissions.languages import CODE_SUFFIXES
from noughts.submissions.trees import Entry, Folder, files_in

# What each command writes, by the hidden manifest that it keeps beside those files.
_WRITTEN = {
    ".grades.noughts": {
        *("grades.csv", "to-mark.csv", "gradebook.csv"),
        *("report.html", "results.json", "feedback"),
    },
    ".tournament.noughts": {"standings.csv", "games"},
}


def without_results(folder: Folder) -> Folder:
    """A copy of a tree, less our own results and the folders that were made for them."""
    written = {name for manifest in folder.clutter for name in _WRITTEN.get(manifest, ())}
    entries = [
        without_results(each) if isinstance(each, Folder) else each
        for each in folder.entries
        if not (each.name in written or _has_manifest(each)) or _has_code(each)
    ]
    return replace(folder, entries=entries)


def _has_manifest(entry: Entry) -> bool:
    return isinstance(entry, Folder) and any(name.endswith(".noughts") for name in entry.clutter)


def _has_code(entry: Entry) -> bool:
    return any(file.suffix in CODE_SUFFIXES for file in files_in(entry))
