import os
import sys

from _runtime import notes

os.execv(notes.ROOT + "/python/tool", ["tool", "pip", *sys.argv[1:]])
