"""Finding each student's work in files, folders and archives. Nothing is run.

`reader` turns a path into a tree, `layouts` says which parts of it are whose, and `copies`
gives each student a folder that is ready to run.
"""

from noughts.submissions.copies import Submission, open_submissions
from noughts.submissions.entry_point import python_entry
from noughts.submissions.layouts import Layout

__all__ = ["Layout", "Submission", "open_submissions", "python_entry"]
