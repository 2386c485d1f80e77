"""Importing chromadb in about half the time, by putting off the parts that an embedded store never uses.

Its import is the largest part of a single `ask`. Each part that is put off loads on first use, so a program
that uses chromadb beside Umpire still has all of it.
"""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from importlib.metadata import version
from threading import Lock
from types import ModuleType
from typing import Any

_KNOWN_RELEASES = "1.5."
"""Those whose use of the modules below was read. Any other is imported in the usual way."""

_SCHEMAS = "chromadb.utils.embedding_functions.schemas"
_PUT_OFF = {
    "httpx._main": ("main",),
    "opentelemetry.exporter.otlp.proto.grpc.trace_exporter": ("OTLPSpanExporter",),
    f"{_SCHEMAS}.schema_utils": ("validate_config_schema", "load_schema", "get_schema_version"),
    f"{_SCHEMAS}.registry": ("get_available_schemas", "get_schema_info", "get_embedding_function_names"),
}
"""The command line of its HTTP client, its tracing, and its checks of embedders' settings.

Beside each module are the names that are taken from it at import, and only ever called.
"""


def import_chromadb() -> ModuleType:
    if "chromadb" in sys.modules or not version("chromadb").startswith(_KNOWN_RELEASES):
        return import_module("chromadb")
    deferred = [_Deferred(name, called) for name, called in _PUT_OFF.items()]
    try:
        for module in deferred:
            sys.modules.setdefault(module.__name__, module)
        with _overrides_unchecked():
            return import_module("chromadb")
    finally:
        for module in deferred:
            module.withdraw()


class _Deferred(ModuleType):
    """Stands for a module, which it imports when first used."""

    def __init__(self, name: str, called: tuple[str, ...]) -> None:
        super().__init__(name)
        self._withdrawing = Lock()
        vars(self).update({each: self._caller(each) for each in called})

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):  # importing looks for `__path__`, which is no use of the module
            raise AttributeError(name)
        return getattr(self._real(), name)

    def withdraw(self) -> None:
        with self._withdrawing:
            if sys.modules.get(self.__name__) is self:
                del sys.modules[self.__name__]

    def _real(self) -> ModuleType:
        self.withdraw()
        return import_module(self.__name__)

    def _caller(self, name: str) -> Callable[..., Any]:
        return lambda *arguments, **named: getattr(self._real(), name)(*arguments, **named)


@contextmanager
def _overrides_unchecked() -> Iterator[None]:
    """chromadb has each of its methods compared with the one it overrides, a check meant for its authors."""
    package = vars(import_module("overrides"))
    checked = {name: package[name] for name in ("override", "overrides")}

    def mark(method: Any) -> Any:
        method.__override__ = True
        return method

    package.update(dict.fromkeys(checked, mark))
    try:
        yield
    finally:
        package.update(checked)
