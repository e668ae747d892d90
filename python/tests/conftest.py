import os
import tempfile

# The package reads it when a call needs the cache.
CACHE = tempfile.TemporaryDirectory()
os.environ["URLAB_CACHE"] = CACHE.name
