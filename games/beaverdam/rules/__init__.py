"""The rules of Beaverdam. R and G numbers are those of rules.md.

setup.py has "Setting up", with the forests in forests.py and their water in pouring.py.
turn.py has "Your turn" and "The end", with the builds in building.py, the room for them in room.py,
and the water's run in water.py. state.py has the scores of "Other scenarios".
"""
