"""The values that rules are declared with. `patience_rules.parts` makes them public.

Each file holds the parts for one mechanism: their rule, effects, sentences, facts and house rules.
`rulebook.py` lists the questions that a part of each kind must answer.
"""
