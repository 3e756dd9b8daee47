"""The errors that gistree raises. Each message is one line that names the cause."""


class GistreeError(Exception):
    """The base of every error that gistree raises."""


class InputError(GistreeError):
    """A file or text that cannot be read, or that is past a stated limit."""


class OptionError(GistreeError, ValueError):
    """An argument that makes no sense, such as a negative budget."""


class BudgetError(GistreeError):
    """Nothing faithful fits the budget. `minimum` is the smallest budget that works."""

    def __init__(self, message: str, minimum: float) -> None:
        super().__init__(message, minimum)
        self.minimum = minimum

    def __str__(self) -> str:
        return str(self.args[0])
