"""All that Parlour uses of Textual beyond its public interface, and so why its version is pinned.

No other module touches a private name of Textual's. `tests/textual_private` holds them to that,
and has a test for each assumption made here. Run it after raising the version.
"""
