"""Asking for one line of text, or for several things at once."""

from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from typing import Any, TypeAlias

from textual import events
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Input, OptionList, Static

from parlour_tui.widgets.dialog import Dialog, T
from parlour_tui.widgets.fields import Field, Picker, TextBox, buttons
from parlour_tui.widgets.row_list import Row, RowList

Values: TypeAlias = dict[str, Any]

_MOST_OFFERED = 50
_SCROLLS_FROM = 4
"""With so many lines above the fields, the keys can go there to scroll them."""


class Form(Dialog[T]):
    """Some fields. It closes with what `use` makes of those in view. A refusal keeps it open."""

    AUTO_FOCUS = "TextBox, Picker"

    def __init__(
        self,
        title: str,
        verb: str,
        fields: Sequence[Field],
        use: Callable[[Values], Awaitable[T | None]],
        *,
        about: str | Content = "",
        idle: Callable[[Values], Collection[str]] | None = None,
    ) -> None:
        """`idle` names the fields that have no say, as the others stand."""
        has_picker = any(isinstance(field.control, Picker) for field in fields)
        keys = "↓ pick · " if fields[0].offers else "↑↓ field · ←→ change · " if has_picker else ""
        keys += f"Enter {'go on' if verb == 'OK' else verb.lower()} · Esc back"
        super().__init__(title, keys, buttons({verb: "submit"}))
        self._fields, self._use, self._about, self._idle = fields, use, about, idle
        self._offers = {field: RowList[str]() for field in fields if field.offers}
        self.set_class(bool(idle), "-hanging")
        self._narrow(fields[0])
        self.on_picker_changed()

    def compose_body(self) -> ComposeResult:
        if self._about:
            is_long = len(str(self._about).splitlines()) >= _SCROLLS_FROM
            yield VerticalScroll(
                Static(self._about, markup=False), classes="about", can_focus=is_long
            )
        with VerticalScroll(classes="form", can_focus=False):
            for field in self._fields:
                yield from (field, self._offers[field]) if field.offers else (field,)

    async def submit(self) -> None:
        if empty := next((field for field in self._offers if not field.value), None):
            self._narrow(empty)
            self.set_focus(self._offers[empty])
        elif (
            result := await self._use({f.key: f.value for f in self._fields if f.display})
        ) is not None:
            self.close(result)

    def on_picker_changed(self) -> None:
        idle = self._idle({field.key: field.value for field in self._fields}) if self._idle else ()
        for field in self._fields:
            field.display = field.key not in idle

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        if isinstance(field := event.widget.parent, Field):
            self._narrow(field)

    def on_input_changed(self, event: Input.Changed) -> None:
        if isinstance(field := event.input.parent, Field) and event.input.has_focus:
            self._narrow(field)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.prevent_default()
        field = next(each for each, offers in self._offers.items() if offers is event.option_list)
        field.control.value = self._offers[field].chosen or ""
        self.go_on_from(field)

    def _narrow(self, field: Field) -> None:
        """List, under one field alone, those of its offers that fit what is typed there."""
        for each, offers in self._offers.items():
            offers.display = each is field
        if field.offers:
            words = field.value.casefold().split()
            fitting = [
                Row((label,), answer)
                for answer, label in field.offers.items()
                if all(word in label.casefold() for word in words)
            ]
            if (more := len(fitting) - _MOST_OFFERED) > 0:
                fitting[_MOST_OFFERED:] = [Row((f"and {more:,} more. Type to narrow them down.",))]
            self._offers[field].show(fitting)
            self._offers[field].can_focus = bool(fitting)


def prompt(
    title: str,
    label: str,
    use: Callable[[str], Awaitable[T]],
    *,
    value: str = "",
    about: str = "",
    offers: Mapping[str, str] | None = None,
) -> Form[T]:
    """Return a form that asks for one line."""
    field = Field("name", label, TextBox(value), offers=offers)
    return Form(title, "OK", [field], lambda values: use(values["name"]), about=about)
