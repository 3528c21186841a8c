"""Maturin's build backend, set to link against glibc 2.17 rather than this machine's.

Maturin takes these options only on its command line, so pyproject.toml cannot give them.
"""

import os

from maturin import build_sdist, build_wheel  # type: ignore[import-not-found]

__all__ = ["build_sdist", "build_wheel"]

os.environ.setdefault("MATURIN_PEP517_ARGS", "--zig --compatibility manylinux2014")
