"""Runs the program, with files that stand for Python's objects."""

from __future__ import annotations

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import cloudpickle
import pandas as pd

from ._networks import write_network


class Error(Exception):
    """The program refused or failed. The message is its own."""


def find_program() -> str:
    """Prefers the program that the wheel installed to any other on the PATH."""
    schemes = [sysconfig.get_default_scheme(), sysconfig.get_preferred_scheme("user")]
    folders = [sysconfig.get_path("scripts", scheme) for scheme in schemes]
    path = shutil.which("simstudy", path=os.pathsep.join([*folders, *os.get_exec_path()]))
    if path is None:
        raise Error("the program simstudy is not on the PATH; install it, or a release's wheel")
    return path


class Call:
    """One command, with a temporary folder for its inputs."""

    def __init__(self, command: str) -> None:
        self.command = command
        self.folder = Path(tempfile.mkdtemp(prefix="simstudy"))
        self.stdin = ""

    def __enter__(self) -> Call:  # noqa: PYI034
        return self

    def __exit__(self, *_: object) -> None:
        shutil.rmtree(self.folder)

    def new_path(self, name: str) -> Path:
        return Path(tempfile.mkdtemp(dir=self.folder)) / name

    def script(self, function: Callable[..., Any], role: str) -> str:
        name = re.sub(r"\W", "", getattr(function, "__name__", role))
        path = self.new_path(f"{name}.py")
        code = f"import pickle\n\n{role} = pickle.loads({cloudpickle.dumps(function)!r})\n"
        path.write_text(code)
        return str(path)

    def table(self, frame: pd.DataFrame) -> str:
        path = self.new_path("table.csv")
        frame.to_csv(path, index=frame.index.name is not None)
        return str(path)

    def design(self, design: Any) -> str:
        if not isinstance(design, Mapping):
            return os.fspath(design)
        self.stdin = json.dumps(self.plain(design), ensure_ascii=False, indent=1)
        return "-"

    def plain(self, value: Any, key: str = "") -> Any:
        """Returns a part of a design as JSON can hold it."""
        if callable(value):
            value = {"test" if key == "tests" else "model": value}
        if isinstance(value, Mapping):
            value = dict(value)
            for kind, role in (("test", "statistic"), ("model", "draw")):
                if callable(value.get(kind)):
                    value |= {kind: "script", "file": self.script(value[kind], role)}
            return {name: self.plain(each, name) for name, each in value.items()}
        if isinstance(value, pd.DataFrame):
            return self.table(value)
        if isinstance(value, (list, tuple, range)):
            return [self.plain(each, key) for each in value]
        if isinstance(value, os.PathLike):
            return os.fspath(value)
        return value.tolist() if hasattr(value, "tolist") else value

    def networks(self, networks: list[Any], flags: dict[str, Any]) -> list[str]:
        """Returns a path for each network, and adds the flags that it implies."""
        return [write_network(each, self.new_path, flags) for each in networks]

    def spell(self, value: Any) -> str:
        if callable(value):
            return self.script(value, "statistic")
        if isinstance(value, pd.DataFrame):
            return self.table(value)
        if isinstance(value, Mapping):
            return ",".join(f"{name}={each}" for name, each in value.items())
        if isinstance(value, (list, tuple)):
            return ",".join(map(self.spell, value))
        return str(value)

    def run(self, *arguments: str, **flags: Any) -> str:
        """Returns what the program prints, and passes on its notes and progress."""
        line = [find_program(), self.command, *arguments]
        for name, value in flags.pop("set", {}).items():
            line.append(f"--set={name}={json.dumps(self.plain(value, name))}")
        for name, value in flags.items():
            if value is not None:
                line.append(f"--{name.replace('_', '-')}={self.spell(value)}")
        paths = os.pathsep.join(os.path.abspath(path) for path in sys.path)
        env = os.environ | {"SIMSTUDY_PYTHON": sys.executable, "PYTHONPATH": paths}
        stdin, stdout = self.folder / "stdin", self.folder / "stdout"
        stdin.write_text(self.stdin, "utf-8")
        with stdin.open() as source, stdout.open("w") as sink:
            process = subprocess.Popen(
                line,
                stdin=source,
                stdout=sink,
                stderr=subprocess.PIPE,
                env=env,
                encoding="utf-8",
                errors="replace",
                start_new_session=True,
            )
        self.follow(process)
        return stdout.read_text("utf-8").replace(json.dumps(str(self.folder))[1:-1], "")

    def follow(self, process: subprocess.Popen[str]) -> None:
        assert process.stderr
        message = ""
        with process:
            try:
                for line in process.stderr:
                    line = re.sub(re.escape(str(self.folder)) + r"[/\\](tmp\w+[/\\])?", "", line)
                    if message or line.startswith("simstudy: "):
                        message += line
                    else:
                        sys.stderr.write(line)
            except BaseException:  # on an interrupt, the program saves its work
                process.send_signal(signal.SIGTERM)
                process.communicate()
                raise
        if process.returncode != 0:
            raise Error(message.removeprefix("simstudy: ").strip() or f"exit {process.returncode}")
        sys.stderr.write(message)
