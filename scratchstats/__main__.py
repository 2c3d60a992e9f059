"""python -m scratchstats"""

import sys

from scratchstats.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
