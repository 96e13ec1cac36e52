"""The lines of a form: a label, something to set, and room for a problem beside it."""

from collections.abc import Mapping
from typing import Any, ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.geometry import Size
from textual.message import Message
from textual.reactive import Reactive
from textual.widget import Widget
from textual.widgets import Input, Static

from parlour.core.text import clean


class TextBox(Input):
    """One line of text. Its cursor does not blink, so that an idle screen sends nothing."""

    # Textual would lay the whole screen out again for each letter.
    virtual_size: Reactive[Size] = Reactive(Size(0, 0))

    def __init__(self, value: str = "", *, password: bool = False, longest: int = 1000) -> None:
        super().__init__(value, password=password, max_length=longest, compact=True)
        self.cursor_blink = False
        self.validate_on = set()  # It would restyle the box for each letter.

    def replace(self, text: str, start: int, end: int) -> None:
        super().replace(clean(text), start, end)


class Picker(Widget, can_focus=True):
    """One of several values, stepped through by arrows or clicks. A number can also be typed."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,h,a", "step(-1)"),
        Binding("right,l,d,space", "step(1)"),
    ]

    class Changed(Message):
        """The player has picked another value."""

        def __init__(self, picker: "Picker") -> None:
            super().__init__()
            self.picker = picker

    def __init__(self, choices: Mapping[Any, str], value: Any) -> None:
        super().__init__()
        self.typed = ""
        self.offer(choices, value)

    def offer(self, choices: Mapping[Any, str], value: Any) -> None:
        """Replace the values and their labels. An unknown `value` gives way to the first."""
        self._choices = dict(choices)
        self.value = value if value in choices else next(iter(choices))
        self.refresh(layout=True)

    def render(self) -> Content:
        return Content(f"‹ {self._choices[self.value]} ›")

    def action_step(self, step: int) -> None:
        values, self.typed = list(self._choices), ""
        self.pick(values[(values.index(self.value) + step) % len(values)])

    def on_click(self, event: events.Click) -> None:
        self.action_step(-1 if event.x < 2 else 1)

    def on_key(self, event: events.Key) -> None:
        if self.type(event):
            event.stop().prevent_default()

    def type(self, event: events.Key) -> bool:
        """Take a key as part of a value, and return whether it is one."""
        if not (event.character and event.character in "0123456789"):
            return False
        numbers = [str(value) for value in self._choices if type(value) is int]
        self.typed += event.character
        if not any(number.startswith(self.typed) for number in numbers):
            self.typed = event.character
        if self.typed in numbers:
            self.pick(int(self.typed))
        return True

    def pick(self, value: Any) -> None:
        """Choose a value, as the player would."""
        self.value = value
        self.refresh(layout=True)
        self.post_message(self.Changed(self))


class Field(Widget):
    """`key` matches the `key` of the errors that belong beside it."""

    def __init__(
        self,
        key: str,
        label: str,
        control: TextBox | Picker,
        about: str = "",
        offers: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__()
        self.key = key
        self.offers = offers or {}
        """Answers that a form lists under it, each with its label."""
        self.control = control
        self.about = about
        """A sentence on what it does, for the form to show while it has the focus."""
        self.refused: Any = None
        """The value that its problem is about. Once that is changed, the problem goes."""
        self.label = Static(label, markup=False, classes="label")
        self._problem = Static(markup=False, classes="problem")
        self._problem.display = False

    @property
    def value(self) -> Any:
        """What is typed or picked."""
        return self.control.value

    def compose(self) -> ComposeResult:
        yield self.label
        yield self.control
        yield self._problem

    def on_resize(self) -> None:
        if self.control.has_focus:
            self.bring_into_view()

    def bring_into_view(self) -> None:
        """Scroll the form to show this field, with its problem if it has one."""
        self.screen.scroll_to_widget(self, animate=False, immediate=True)

    def show_problem(self, text: str) -> None:
        """Show what is wrong, or with "", nothing."""
        self.refused = self.value
        if text or self._problem.display:
            self._problem.update(text and f"! {text}")
            self._problem.display = bool(text)


class Action(Static, can_focus=True):
    """A button, in one line. It runs one of its screen's actions."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,space", "press"),
        Binding("left", "app.focus_previous"),
        Binding("right", "app.focus_next"),
    ]

    def __init__(self, label: str, action: str) -> None:
        super().__init__(markup=False)
        self._action = action
        self.relabel(label)

    def relabel(self, label: str) -> None:
        """Change the words on it."""
        self.update(f"[ {label} ]")

    async def action_press(self) -> None:
        await self.screen.run_action(self._action)

    async def on_click(self) -> None:
        await self.action_press()


def buttons(actions: Mapping[str, str]) -> list[Action]:
    """Return a button for each label with its action, and one to go back."""
    return [*(Action(*each) for each in actions.items()), Action("Back", "cancel")]
