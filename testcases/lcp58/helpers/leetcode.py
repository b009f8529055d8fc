"""A stand-in for LeetCode's runner: one `__main__` file with the submission in the middle."""

STAR_IMPORTS = """
    string re datetime collections heapq bisect copy math random statistics itertools functools
    operator io sys json builtins typing
"""

# Stdout is held back, so that a submission cannot pass by answering the input on its own.
BEFORE = """
class ListNode:
    def __init__(self, val=0, next=None):
        self.val, self.next = val, next

class TreeNode:
    def __init__(self, val=0, left=None, right=None):
        self.val, self.left, self.right = val, left, right

import atexit as _atexit, os as _os, re as _re, sys as _sys, tempfile as _tempfile
_answers, _held = _os.fdopen(_os.dup(1), "w"), _tempfile.TemporaryFile()
_os.dup2(_held.fileno(), 1)

@_atexit.register
def _check_untouched():
    _sys.stdout.flush()
    if _os.lseek(0, 0, _os.SEEK_CUR) or _os.lseek(1, 0, _os.SEEK_CUR):
        _os.write(2, b"it read or printed before LeetCode's driver ran; there, too, "
                     b"__name__ is '__main__'\\n")
        _os._exit(1)
"""

AFTER = """
_check_untouched()
_atexit.unregister(_check_untouched)
_os.dup2(2, 1)  # from here on, what it prints is only for debugging
import sys, os, json
_rows = _re.findall("[01]+", sys.stdin.read())[::-1]
while _rows:
    _side = len(_rows[-1])
    _shapes = [[_rows.pop() for _ in range(_side)] for _ in range(6)]
    print(json.dumps(Solution().composeCube(_shapes)), file=_answers, flush=True)
"""


def wrap(source: str) -> str:
    imports = "".join(f"from {module} import *\n" for module in STAR_IMPORTS.split())
    return f"{imports}{BEFORE}\n{source}\n{AFTER}"
