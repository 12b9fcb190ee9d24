"""A group of fields: its class defines them, and an instance holds one request's values."""

from typing import TYPE_CHECKING, Any, ClassVar, Self

from costcalc.inputs.fields import Field, Fields


class Group:
    """Immutable, with the `_fields` and `_replace` of a named tuple. A group may hold other groups."""

    FIELDS: ClassVar[Fields]  # by name, and by dotted name for those of a group within
    GROUPS: ClassVar[dict[str, type["Group"]]]
    _fields: ClassVar[tuple[str, ...]]
    _names: ClassVar[frozenset[str]]

    def __init_subclass__(cls, *, since: int = 1, derived: Fields | None = None) -> None:
        """`since` is the release that added the whole group. `derived` fields come before the others."""
        fields: dict[str, Field[Any]] = {}
        cls.GROUPS, names = {}, []
        for name, member in {**(derived or {}), **vars(cls)}.items():
            if isinstance(member, Field):
                fields[name] = member.since(max(since, member.release))
                setattr(cls, name, None)  # what an instance shows where the field was not given
                names.append(name)
            elif isinstance(member, Group):
                fields |= {f"{name}.{inner}": field for inner, field in member.FIELDS.items()}
                cls.GROUPS[name] = type(member)
                names.append(name)
        cls.FIELDS, cls._fields, cls._names = fields, tuple(names), frozenset(names)

    def __init__(self, **given: Any) -> None:
        if not self._names.issuperset(given):
            raise TypeError(f"{type(self).__name__} has no {', '.join(given.keys() - self._names)}")
        object.__setattr__(self, "__dict__", given)

    def _replace(self, **changes: Any) -> Self:
        return type(self)(**(vars(self) | changes))

    def _values(self) -> tuple[object, ...]:
        return tuple(getattr(self, name) for name in self._fields)

    if not TYPE_CHECKING:  # where it would pass any misspelt name

        def __setattr__(self, name, value):
            raise AttributeError(f"Use _replace({name}=…): groups are shared between requests")

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self._values() == other._values()

    def __hash__(self) -> int:
        return hash(self._values())

    def __repr__(self) -> str:
        return f"{type(self).__name__}({vars(self)})"
