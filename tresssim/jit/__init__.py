"""Private: the numba decorators, bit tricks and random streams that both games share."""

from tresssim.jit.decorators import helper, kernel, load_parts, part

__all__ = ["helper", "kernel", "load_parts", "part"]
