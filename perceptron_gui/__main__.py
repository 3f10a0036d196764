import sys

from perceptron_gui.cli import main

sys.exit(main())
