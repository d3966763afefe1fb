"""`python -m svmviz` is the command line."""

import sys

from svmviz.cli import main

sys.exit(main())
