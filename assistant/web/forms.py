"""A form, as data. templates/form.html draws it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Option:
    value: str
    label: str
    chosen: bool = False


@dataclass(frozen=True)
class Field:
    name: str
    label: str
    kind: Literal["text", "textarea", "number", "select", "radio", "checkbox"] = "text"
    value: str = ""
    options: Sequence[Option] = ()
    """To choose from; for "text", to suggest."""
    required: bool = False
    once: bool = False
    """Whether it is emptied when the form has been sent."""


@dataclass(frozen=True)
class Form:
    address: str
    submit: str
    fields: Sequence[Field] = ()
    leaves: bool = False
    """Whether the page that it leads to takes this one's place, so that Back passes over it."""
    preview: str = ""
    """An address that, given the fields as they stand, shows what sending them may bring."""
