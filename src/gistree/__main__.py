"""`python -m gistree` is the `gistree` command."""

import sys

from gistree.cli import main

if __name__ == "__main__":
    sys.exit(main())
