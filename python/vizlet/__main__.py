"""`python -m vizlet` is the `vizlet` command of this installation."""

import os
import sys

from . import _native


def main() -> None:
    os.execv(_native.program, [_native.program, *sys.argv[1:]])


if __name__ == "__main__":
    main()
