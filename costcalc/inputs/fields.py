"""The kinds of field. Each checks one JSON value, and carries its unit and limits into the spec."""

import copy
import math
import re
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Self, TypeVar

from marshmallow import ValidationError, fields

from costcalc import limits
from pricing.names import name_key, nearest, one_of, shortened

SHARE = "share"
MONEY = "money"

_SMALLEST = 1e-9  # what "more than 0" comes to, so that no ratio overflows
_LONGEST_NAME = 200
_MOST_NAMES = 200
_NO_NUMBER = "is not a number. In JSON, write one without quotes."
_NO_NAME = "is not a name. Write it as text."
_T = TypeVar("_T")


def _shown(value: object) -> str:
    if isinstance(value, dict | list):
        return "An object" if isinstance(value, dict) else "A list"
    return str(value).lower() if isinstance(value, bool) else shortened(value) if value else repr(value)


class Field(fields.Field[_T]):
    """`label` is what the page and the workbook call it. `described` is its JSON Schema."""

    release = 1  # the one that added it

    def __init__(self, label: str, description: str, described: Mapping[str, Any]) -> None:
        self.label, self.description, self.described = label, description, described
        super().__init__(metadata={**described, "description": description})

    def since(self, release: int) -> Self:
        """Marks a field of a later release, so that it takes no bare name from an older field."""
        field = copy.copy(self)
        field.release = release
        return field

    def reworded(self, label: str, description: str) -> Self:
        """Another field of the same kind, unit and limits."""
        field = copy.copy(self)
        Field.__init__(field, label, description, self.described)
        return field

    if TYPE_CHECKING:  # In a `Group`, a field's name stands for its value.

        def __get__(self, group: object, owner: object) -> _T | None: ...


Fields = Mapping[str, Field[Any]]  # by dotted name


class Quantity(Field[float]):
    """A finite number. `unit` is spelt as `formats.numbers` spells it: `W`, `h/day`, `money/kWh`."""

    json_type = "number"

    def __init__(
        self,
        label: str,
        description: str,
        unit: str,
        *,
        most: float,
        least: float = 0,
        above: bool = False,
        below: bool = False,
    ) -> None:
        """`above` and `below` leave the limit itself out."""
        self.unit, self.least, self.most, self.above, self.below = unit, least, most, above, below
        bounds = {"exclusiveMinimum" if above else "minimum": least}
        bounds["exclusiveMaximum" if below else "maximum"] = most
        super().__init__(label, description, {"type": self.json_type, "x-unit": unit, **bounds})
        self.error_messages["null"] = f"None {_NO_NUMBER}"  # within a list; elsewhere a null is left out

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> float:
        if isinstance(value, bool) or not isinstance(value, int | float):
            raise ValidationError(f"{_shown(value)} {_NO_NUMBER}")
        if abs(value) > 1e300 or math.isnan(value):
            raise ValidationError(f"This is not a finite number. {self._range()}")
        if value > self.most or (self.below and value == self.most):
            raise self._outside(value, "not less than" if value == self.most else "more than", self.most)
        if value < self.least or (self.above and value < self.least + _SMALLEST):
            relation = "less than" if value < self.least else "too close to"
            raise self._outside(value, "not more than" if value == self.least else relation, self.least)
        return float(value) + 0.0

    def bounds(self, shown: Callable[[float], str]) -> str:
        """The limits in words: `above 0 and up to 1`."""
        lowest, highest = "above" if self.above else "from", "below" if self.below else "up to"
        return f"{lowest} {shown(self.least)} and {highest} {shown(self.most)}"

    def _range(self) -> str:
        return f"Give a value {self.bounds('{:,.13g}'.format)}."

    def _outside(self, value: float, relation: str, limit: float) -> ValidationError:
        remedy = self._range()
        if self.unit.startswith(SHARE) and abs(value) > 1 and self.least < value / 100 <= self.most:
            remedy = f"For {value:g}%, write {value / 100:g}."
        return ValidationError(f"{value:.13g} is {relation} {limit:,.13g}. {remedy}")


class Whole(Quantity):
    json_type = "integer"

    def __init__(
        self, label: str, description: str, unit: str, *, most: int, least: int = 1, among: Sequence[int] = ()
    ) -> None:
        super().__init__(label, description, unit, most=most, least=least)
        self.among = among
        if among:
            Field.__init__(self, label, description, {**self.described, "enum": list(among)})

    if TYPE_CHECKING:

        def __get__(self, group: object, owner: object) -> int | None: ...

    def _range(self) -> str:
        return f"Give {one_of(map(str, self.among))}." if self.among else super()._range()

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> int:
        number = super()._deserialize(value)
        if self.among and number not in self.among:
            raise ValidationError(f"{number:g} is not a choice. {self._range()}")
        if not number.is_integer():
            raise ValidationError(f"{number:.13g} is not a whole number. Round it.")
        return int(number)


_FORMATS = {
    32: r"fp?32|float32|tf32",
    16: r"b?f(p|loat)?16|half",
    8: r"(mx)?fp8(e\dm\d)?|int8|q8[0k]?|w8a(8|16)|float8",
    4: r"(mx|nv)?fp4|int4|nf4|i?q4[a-z01]*|w4a(4|8|16)|awq|gptq",
}


class Bits(Whole):
    """A width of numbers, or the name of a format: `fp8`, `bf16`, `int4`, `Q4_K_M`."""

    def __init__(self, label: str, description: str, among: Sequence[int]) -> None:
        super().__init__(label, description, "bits", least=min(among), most=max(among), among=among)

    @staticmethod
    def of_format(text: str) -> int | None:
        key = name_key(text[:_LONGEST_NAME])
        return next((bits for bits, names in _FORMATS.items() if re.fullmatch(names, key)), None)

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> int:
        return super()._deserialize(self.of_format(value) or value if isinstance(value, str) else value)


def money(label: str, description: str, per: str = "") -> Quantity:
    return Quantity(label, description, f"{MONEY}/{per}" if per else MONEY, most=limits.MONEY)


def share(label: str, description: str, *, above: bool = False, below: bool = False) -> Quantity:
    return Quantity(label, description, SHARE, most=1, above=above, below=below)


def yearly_change(label: str, description: str) -> Quantity:
    return Quantity(label, description, f"{SHARE}/year", least=-1, most=1, above=True)


def watts(label: str, description: str, *, above: bool = False) -> Quantity:
    return Quantity(label, description, "W", most=1e9, above=above)


def speed(label: str, description: str) -> Quantity:
    return Quantity(label, description, "x", least=1e-6, most=1e6)


def gpu_count(label: str, description: str) -> Whole:
    return Whole(label, description, "GPUs", most=limits.GPUS)


class Flag(Field[bool]):
    def __init__(self, label: str, description: str) -> None:
        super().__init__(label, description, {"type": "boolean"})

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> bool:
        if not isinstance(value, bool):
            raise ValidationError(f"{_shown(value)} is neither true nor false. Write one of them.")
        return value


class Name(Field[str]):
    """Text that the catalog will look up."""

    def __init__(self, label: str, description: str, example: str | None = None) -> None:
        described = {"type": "string", "maxLength": _LONGEST_NAME}
        super().__init__(label, description, described | ({"examples": [example]} if example else {}))
        self.error_messages["null"] = f"None {_NO_NAME}"

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> str:
        if isinstance(value, bool) or not isinstance(value, str | int):  # 4090 is a name
            raise ValidationError(f"{_shown(value)} {_NO_NAME}")
        name = str(value).strip()
        if not 0 < len(name) <= _LONGEST_NAME:
            raise ValidationError(f"Give a name of 1 to {_LONGEST_NAME} characters, or leave the field out.")
        return name


class Currency(Name):
    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> str:
        code = super()._deserialize(value)
        if not (len(code) == 3 and code.isascii() and code.isalpha()):
            raise ValidationError(f"{_shown(code)} is not a currency. Give its ISO code, such as USD or EUR.")
        return code.upper()


class Choice(Field[str]):
    """One of a few words, in any letter case: `On-demand` is `on_demand`."""

    def __init__(self, label: str, description: str, choices: Sequence[str]) -> None:
        self.choices = tuple(choices)
        self._by_key = {name_key(choice): choice for choice in choices}
        super().__init__(label, description, {"type": "string", "enum": list(choices)})
        self.error_messages["null"] = f"None is not one of {one_of(choices)}."

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> str:
        if value in self.choices:
            return str(value)
        key = name_key(value[:_LONGEST_NAME]) if isinstance(value, str) else ""
        if key not in self._by_key:
            guess = f" Did you mean {nearest(key, self._by_key)[0]}?" if len(key) > 3 else ""
            raise ValidationError(f"{_shown(value)} is not one of {one_of(self.choices)}.{guess}")
        return self._by_key[key]


class Several(Field[tuple[str, ...]]):
    """A list of names or choices, or one text with commas between them."""

    def __init__(self, each: Name | Choice) -> None:
        self.each = each
        described = {"type": "array", "items": each.described, "minItems": 1, "maxItems": _MOST_NAMES}
        super().__init__(each.label, each.description, described)

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> tuple[str, ...]:
        if isinstance(value, str):
            value = [part for part in value.replace(";", ",").split(",") if part.strip()]
        if not isinstance(value, list | tuple) or not 0 < len(value) <= _MOST_NAMES:
            raise ValidationError(f"Give a list of 1 to {_MOST_NAMES} names, or leave the field out.")
        return tuple(dict.fromkeys(str(self.each.deserialize(item)) for item in value))
