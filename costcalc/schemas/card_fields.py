"""The kinds of field that pick cards: a number for each of several GPUs, and a day."""

import contextlib
import datetime
import re
from typing import Any

from marshmallow import ValidationError

from costcalc.hardware.cards import ByName
from costcalc.inputs.fields import Field, Name, Quantity
from pricing.names import shortened

_NAME = Name("", "")


class PerGpu(Field[ByName]):
    """An object in JSON; as text, pairs such as `4090:1800,3090:700`."""

    def __init__(self, each: Quantity, example: str, *, most: int) -> None:
        self.each, self.example, self.most = each, example, most
        described = {"type": "object", "x-as-text": example, "additionalProperties": each.described}
        super().__init__(
            each.label, each.description, described | {"minProperties": 1, "maxProperties": most}
        )

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> ByName:
        pairs = tuple(value.items()) if isinstance(value, dict) else value
        if not isinstance(pairs, tuple) or not 0 < len(pairs) <= self.most:
            raise ValidationError(
                f"Give 1 to {self.most} GPUs, each with a number: {self.example}, or in JSON an object."
            )
        return tuple((_NAME.deserialize(name), self._number(name, number)) for name, number in pairs)

    def _number(self, name: str, number: object) -> float:
        try:
            return self.each.deserialize(number)
        except ValidationError as error:
            raise ValidationError(f"For {shortened(name)}: {next(iter(error.messages))}") from None


class Day(Field[datetime.date]):
    """Only year first: 01/02/2023 has two readings."""

    def __init__(self, label: str, description: str) -> None:
        super().__init__(label, description, {"type": "string", "format": "date"})

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> datetime.date:
        if isinstance(value, str) and re.fullmatch(r"\d{4}-\d\d-\d\d", value):
            with contextlib.suppress(ValueError):
                return datetime.date.fromisoformat(value)
        raise ValidationError(f"{shortened(value)} is not a date. Write it as 2023-01-31.")
