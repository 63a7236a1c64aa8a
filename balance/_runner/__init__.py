"""Playing many games: jobs cut into chunks, on threads or a cluster, with progress that can be saved."""
