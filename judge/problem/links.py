"""Say that a name is a dead link, where the system says only that there is no such file."""

import os
from pathlib import Path


def dead_link_message(path: Path) -> str:
    """Empty unless it is a link that leads nowhere. A target that we may not see could be there."""
    try:
        path.stat()
    except OSError as error:
        if os.path.islink(path) and not isinstance(error, PermissionError):
            return f"{path} is a dead link to {os.readlink(path)}; mend or remove it"
    return ""
