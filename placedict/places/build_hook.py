"""Run by hatchling whenever a wheel is built or a checkout is installed."""

import sys
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class PostalTowns(BuildHookInterface):  # type: ignore[misc]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        sys.path.insert(0, self.root)
        from placedict.places.postal_table import write_towns

        write_towns()
