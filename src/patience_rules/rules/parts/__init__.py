"""The values that rules are declared with. `patience_rules.parts` makes them public.

A part can be declared for a hook if it has that hook as a private method, which takes the variant
and then the hook's own arguments. A rule that needs more of the table than its hook sees says so in
``_sees_the_table``, and has one more method, which the referee asks. For each hook a part also has
a ``_tell_...`` method, which gives its sentences for the rules text.
"""
