"""A box over the screen, and the forms and questions that are made of one."""

from collections.abc import Sequence
from typing import Any, ClassVar, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, VerticalGroup
from textual.content import Content
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Input, OptionList, Static

from parlour.core.errors import ParlourError
from parlour_tui.widgets.fields import Action, Field, TextBox
from parlour_tui.widgets.styled_app import styled
from parlour_tui.widgets.working import WorkingScreen

T = TypeVar("T")

_LAST_KEY = len(" Esc back ─╯ ")


class Dialog(ModalScreen[T | None], WorkingScreen[T | None]):
    """Escape closes it with None. Up and down move through it, and Enter runs `submit`."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "cancel"),
        Binding("up,k,w", "app.focus_previous"),
        Binding("down,j,s", "app.focus_next"),
        Binding("enter", "submit"),
    ]

    def __init__(self, title: str, keys: str = "Esc back", actions: Sequence[Action] = ()) -> None:
        super().__init__()
        self.box = VerticalGroup(classes="box")
        self.box.border_title = Content(title)
        self._key_line, self._actions = keys, actions
        self._note = Static(markup=False, classes="note")
        self._note.display = False

    def compose(self) -> ComposeResult:
        self.show_keys(self._key_line)
        with self.box:
            yield from self.compose_body()
            yield self._note
            if self._actions:
                yield HorizontalGroup(*self._actions, classes="actions")

    def compose_body(self) -> ComposeResult:
        """Yield what is in the box."""
        yield from ()

    async def submit(self) -> None:
        """Do what the dialog is for. A `ParlourError` is shown, and nothing typed is lost."""

    def show_keys(self, keys: str) -> None:
        """Name the keys along the bottom. A narrow screen has only the last, to be tapped."""
        self._key_line = keys
        shown = keys.rpartition(" · ")[2] if self.app.has_class("-narrow") else keys
        self.box.border_subtitle = Content(shown)

    def on_resize(self) -> None:
        self.show_keys(self._key_line)

    def values(self) -> dict[str, Any]:
        """Return what each field holds."""
        return {field.key: field.value for field in self.query(Field)}

    def note(self, text: str, *, is_problem: bool = False) -> None:
        """Show a line under the body, or with "", nothing."""
        if text or self._note.display:
            self._note.update(f"! {text}" if is_problem else text)
            self._note.set_class(is_problem, "problem").display = bool(text)

    def show_problem(self, error: ParlourError | None) -> None:
        """Show an error beside the field that it names or the only one, or else under the body."""
        key, placed, fields = getattr(error, "key", None), False, self.query(Field)
        for field in fields:
            is_here = error is not None and field.display and (field.key == key or len(fields) == 1)
            field.show_problem(str(error) if is_here else "")
            if is_here:
                placed = True
                self.set_focus(field.control)
                if isinstance(field.control, TextBox):
                    field.control.select_all()
        is_loose = error is not None and not placed
        self.note(str(error) if is_loose else "", is_problem=is_loose)
        self.call_after_refresh(self._keep_focus_in_view)

    def show_outcome(self, error: ParlourError | None) -> None:
        if error:
            self.show_problem(error)

    async def tell_of_wait(self, text: str) -> None:
        """Say how long a password has to wait for its turn. Leaving gives up the turn."""
        self.note(text)

    def action_cancel(self) -> None:
        self.close()

    def action_choose(self, answer: T) -> None:
        self.close(answer)

    def action_submit(self) -> None:
        if self.is_active and not self._holds:
            self.show_problem(None)
            self.do(self.submit())

    def go_on_from(self, field: Field) -> None:
        """Submit, unless the next field is for typing too, or this one only says whom it is for."""
        fields = [each for each in self.query(Field) if each.display]
        following = [each.control for each in fields[fields.index(field) + 1 :]]
        if following and (isinstance(following[0], TextBox) or field.offers):
            self.set_focus(following[0])
        else:
            self.action_submit()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        event.stop()
        self.go_on_from(event.input.query_ancestor(Field))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        self.action_submit()

    def on_input_changed(self, event: Input.Changed) -> None:
        if isinstance(field := event.input.parent, Field) and event.value != field.refused:
            field.show_problem("")

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        if isinstance(field := event.widget.parent, Field) and field.about:
            self.note(field.about)
        self.call_after_refresh(self._keep_focus_in_view)

    def on_click(self, event: events.Click) -> None:
        edge = self.box.region
        is_on_last_key = (
            event.screen_y == edge.bottom - 1 and event.screen_x > edge.right - _LAST_KEY
        )
        if event.widget is self or is_on_last_key:
            self.action_cancel()

    def set_focus(
        self, widget: Widget | None, scroll_visible: bool = True, from_app_focus: bool = False
    ) -> None:
        # Textual would scroll before the lines that come with the focus have been laid out.
        super().set_focus(widget, False, from_app_focus)

    def _keep_focus_in_view(self) -> None:
        if (focused := self.focused) and isinstance(focused.parent, Field):
            focused.parent.bring_into_view()
        elif focused:
            self.scroll_to_widget(focused, animate=False, immediate=True)


class Confirm(Dialog[bool]):
    """A question for yes or no. The cursor starts on no, since yes cannot be undone.

    Words or a move that are typed over it were meant for the screen behind, and never say yes.
    """

    BINDINGS: ClassVar[list[BindingType]] = [Binding("y,Y", "choose(True)")]

    def __init__(self, title: str, question: str, yes: str, *, is_offer: bool = False) -> None:
        """An offer comes unasked, so keys typed before it are dropped. Its cursor starts on yes."""
        answers = Action(yes, "choose(True)"), Action("No", "choose(False)")
        super().__init__(title, "Y yes · ←→ and Enter choose · Esc back", answers)
        self._is_offer = is_offer
        self._question = question
        self._is_typed_over = False

    def compose_body(self) -> ComposeResult:
        yield Static(self._question, markup=False)

    def on_mount(self) -> None:
        self.set_focus(self._actions[0 if self._is_offer else 1])
        if self._is_offer:
            styled(self).drop_typed_keys()

    def take_directly(self, event: events.Key | events.Paste) -> bool:
        is_text = isinstance(event, events.Paste) or event.is_printable
        is_answer = getattr(event, "key", None) in ("y", "Y", "space") and not self._is_typed_over
        self._is_typed_over = is_text and not is_answer
        if self._is_typed_over:
            self.set_focus(self._actions[1])
            self.note("To say yes now, press ← and then Enter.")
        return self._is_typed_over
