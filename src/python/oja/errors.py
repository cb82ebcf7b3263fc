class OjaError(RuntimeError):
    """The `oja` command or the C compiler is missing, or has failed."""


class ExportError(OjaError, ValueError):
    """The function does something that a tape cannot hold."""
