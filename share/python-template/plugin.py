from typing import Annotated

import vizlet as vz


# The annotations give the filter its form, its help and its checks. It is called for each block of the data.
@vz.filter(name="@NAME@")
def scale(
    data: vz.Data,
    field: Annotated[vz.Field, "The field to multiply."],
    factor: Annotated[float, "What each value is multiplied by."] = 2,
) -> vz.Data:
    """Adds a field that is a multiple of another."""
    return data.with_fields({"@NAME@": factor * data[field]})
