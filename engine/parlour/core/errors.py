"""The errors that Parlour raises on purpose. Each message is fit to show to a player."""


class ParlourError(Exception):
    """Something was refused, and the message says why."""

    code: str = "refused"
    """The kind of refusal, for programs."""


class IllegalMove(ParlourError, ValueError):
    """The rules do not allow that move now. Nothing has changed."""

    code = "illegal_move"


class RuleError(ParlourError, ValueError):
    """A game cannot be set up as asked.

    `key` names the rule at fault, so that a form can show the message beside its field.
    """

    code = "invalid"

    def __init__(self, message: str, key: str | None = None) -> None:
        super().__init__(message)
        self.key = key


class FileError(ParlourError, ValueError):
    """A save, board or theme cannot be read or written. The message names the file."""

    code = "bad_file"
