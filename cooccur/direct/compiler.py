"""Numba, set up to start quickly: loading it is most of a small run."""

from collections.abc import Callable
from typing import Any

from numba import njit
from numba.core.caching import FunctionCache


class _Unrefreshed:
    """A target context that does not first import all of the compiler, which takes 0.2 s."""

    def __init__(self, context: Any) -> None:
        self._context = context

    def __getattr__(self, name: str) -> Any:
        return getattr(self._context, name)

    def refresh(self) -> None:
        pass


class _QuickCache(FunctionCache):
    def load_overload(self, sig: Any, target_context: Any) -> Any:
        return super().load_overload(sig, _Unrefreshed(target_context))


def compiled(loop: Callable[..., Any]) -> Any:
    """For a loop that makes no arrays, and so needs none of Numba's runtime once it is cached."""
    dispatcher = njit(cache=True, nogil=True, _nrt=False)(loop)
    dispatcher._cache = _QuickCache(loop)
    return dispatcher
