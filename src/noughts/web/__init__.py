"""The game in a browser. The page paints the presenter's views, and sends back what is pressed.

`server` runs it all, `app` has the routes, and a `client` is one open page. The `lobby` seats
clients at `tables`, whose sittings and games are kept by the `store`. From `client` down, only the
standard library is needed, and no thread or process.
"""
