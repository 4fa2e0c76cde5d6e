"""Private: playing a job in batches, on threads or a cluster, and storing what comes of it."""
