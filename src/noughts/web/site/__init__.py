"""The page as static files, with Python running in the browser in place of a server.

`build` writes the files. `tab` is the Python that runs in the browser, `page` has the scripts that
start it, and `root` the files that keep their names from one release to the next.
"""
