"""The bundled games. Data only: each folder holds a manifest, its digests and its procedure."""
