"""Private: the numba kernels of Tress og Flush, and the thin Python that feeds them."""
