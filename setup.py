"""Compiles the kernels. Everything else about the package is in pyproject.toml."""

import os
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

# Without fused multiply-add, a probability has the same bits on every processor.
FLAGS = ["-ffp-contract=off", "-g0", *os.environ.get("NOGUESS_CFLAGS", "-O3").split()]
DIRECTIVES = {
    "language_level": 3,
    "boundscheck": False,
    "wraparound": False,
    "cdivision": True,
    "auto_pickle": False,
    "binding": False,
}

kernels = [
    Extension(
        ".".join(source.with_suffix("").parts),
        [source.as_posix()],
        include_dirs=["solver_core/kernels"],
        depends=[header.as_posix() for header in sorted(source.parent.glob("*.h"))],
        extra_compile_args=FLAGS,
        extra_link_args=FLAGS,
    )
    for source in sorted(Path("solver_core/kernels").rglob("*.pyx"))
]

# The Makefile links the checkout into its environment first, then compiles only what has changed.
if os.environ.get("NOGUESS_SKIP_KERNELS"):
    kernels = []

setup(
    ext_modules=cythonize(kernels, build_dir="build/cython", compiler_directives=DIRECTIVES),
    options={"build_ext": {"parallel": os.cpu_count()}},
)
