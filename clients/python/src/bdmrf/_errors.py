"""The package's exception and warning types."""


class BdmrfError(RuntimeError):
    """The worker could not start, crashed, or failed for a reason other than its input."""


class InputError(BdmrfError, ValueError):
    """The data or an option is invalid."""


class BdmrfWarning(UserWarning):
    """A note on a result. ``Result.notes`` also lists it, with its kind."""
