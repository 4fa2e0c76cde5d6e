"""Private: the only Python that touches the engine's records or calls its kernels."""
