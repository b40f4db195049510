"""A log that holds nothing that a visitor typed."""

import logging
import traceback


class Discreet(logging.Formatter):
    """Our own messages are written in full. Another library's, and any exception's, may quote the input."""

    def format(self, record: logging.LogRecord) -> str:
        ours = record.name.partition(".")[0] == "assistant"
        lines = [
            record.getMessage() if ours else f"{record.levelname} {record.name}, {record.filename}:{record.lineno}"
        ]
        error = record.exc_info[1] if record.exc_info else None
        while error:
            lines += ["".join(traceback.format_tb(error.__traceback__)).rstrip(), type(error).__name__]
            error = error.__cause__
        return "\n".join(lines)


def keep_discreet() -> None:
    """Call it once the server has set up its own handlers."""
    logging.captureWarnings(True)
    logging.basicConfig()
    for name in ("", *logging.root.manager.loggerDict):
        for handler in logging.getLogger(name).handlers:
            handler.setFormatter(Discreet())
