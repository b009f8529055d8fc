import os
import sys

# `-m` puts the user's folder first, where a random.py would hide Python's own. It goes to the end,
# but stays ahead of any other checkout, such as the one that a copied .venv/ points to.
here = sys.path[0]
sys.path.sort(key=lambda folder: folder == here or os.path.isdir(f"{folder}/testcases"))

try:
    from judge.cli import main
except KeyboardInterrupt:
    sys.exit(130)

sys.exit(main())
