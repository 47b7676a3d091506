"""Python imports this before a student's program. It skips pauses, and needs no login."""

import os
import time

if __name__ == "sitecustomize":  # and not when a tool merely reads our package
    time.sleep = lambda seconds: None
    os.getlogin = lambda: "player"
