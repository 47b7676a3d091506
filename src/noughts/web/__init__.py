"""The game in a browser. The page paints the presenter's views, and sends back what is pressed.

`server` listens, `app` has the routes, and a `client` is one open page. Clients sit at `tables`,
whose sittings are kept by the `store`.
"""
