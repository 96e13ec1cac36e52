"""The hall as lines of text and typed commands. It is a client like any other, and knows no game.

All of it is written to be heard: whole sentences, the news first, and no sign for a word.
"""
