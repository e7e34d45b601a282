"""The build writes `_registry.pyi`, in which these classes have the built-in filters, and this module the sources."""

from ._methods import Filterable

__all__: list[str] = []


class DataFilters(Filterable):
    pass


class SeriesFilters(Filterable):
    pass
