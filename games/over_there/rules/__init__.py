"""The rules of Over There. R and G numbers are those of rules.md, whose chapters are here:

Units           components.py and armies.py, with fog.py for what is secret
Setting up      setup.py, enlisting.py and stars.py, with automatic.py for the "auto" buttons
A turn          turn.py, actions.py, movement.py and recruiting.py
Combat          combat.py and harm.py
Leaders         leaders.py
Techs           techs.py, research.py and strikes.py
Winning a game  end.py and objectives.py
After a game    aftermath.py and armistice.py
The war         legacy.py
House rules     options.py
"""
