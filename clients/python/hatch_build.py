"""Adds the launchers and the jars to the wheel."""

import os
import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class RuntimeHook(BuildHookInterface):
    """Runs Maven first, unless Maven is the caller and names the directory in BDMRF_RUNTIME."""

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        """Add the directory bdmrf/runtime."""
        runtime = os.environ.get("BDMRF_RUNTIME") or self._build_runtime()
        build_data["force_include"][runtime] = "bdmrf/runtime"

    def _build_runtime(self) -> str:
        clients = Path(self.root).parent
        if (maven := shutil.which("mvn")) is None:
            raise RuntimeError(
                "Installing bdmrf from a clone needs Maven 3.10 and JDK 25, or later."
            )
        options = [
            "--batch-mode",
            "--quiet",
            "-Dquick",
            "-Dmaven.test.skip",
            "-pl",
            "clients",
            "-am",
        ]
        subprocess.run([maven, *options, "package"], cwd=clients.parent, check=True)
        return str(clients / "target" / "runtime")
