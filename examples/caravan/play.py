"""Start the game, from any folder."""

import sys

from caravan.__main__ import main

sys.exit(main())
