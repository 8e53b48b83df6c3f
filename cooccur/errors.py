"""The one kind of error that users are meant to see."""

import errno
import re

# An option as it is typed in a terminal, unless it is within a quoted command.
OPTION = re.compile(r"`[^`]*`|--mine|--unconfined|--(encoding|documents|field|runner) ([\w-]+)")


class CooccurError(Exception):
    """Something that the user can put right. The message names the cause and the remedy."""

    def _render_traceback_(self) -> list[str]:
        """What Jupyter shows in place of a traceback, with options as Python takes them."""

        def as_keyword(option: re.Match[str]) -> str:
            if option[1]:
                return f'{option[1]}="{option[2]}"'
            return f"{option[0][2:]}=True" if option[0].startswith("--") else option[0]

        return [OPTION.sub(as_keyword, str(self))]


def disk_is_full(error: BaseException) -> bool:
    return isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
