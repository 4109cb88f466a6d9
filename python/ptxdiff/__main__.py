"""The `ptxdiff` command, and `python -m ptxdiff`."""
import os
import signal
import sys

from ._program import program_path


def main() -> None:
    # Python ignores these, and the program would inherit that.
    for number in signal.SIGPIPE, signal.SIGXFSZ:
        signal.signal(number, signal.SIG_DFL)
    try:
        os.execv(program_path(), ["ptxdiff", *sys.argv[1:]])
    except OSError as error:
        print(f"cannot run {program_path()}: {error.strerror}", file=sys.stderr)
        sys.exit(2)


if __name__ == "__main__":
    main()
