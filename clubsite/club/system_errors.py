"""The system's usual refusals as messages, since Python gives them in English."""

import errno

from clubsite.club.rules.messages import Message

_CAUSES: dict[int | None, Message] = {
    errno.ENOENT: Message("there is no such file or folder"),
    errno.EACCES: Message("permission is denied"),
    errno.EISDIR: Message("it is a folder"),
    errno.ENOTDIR: Message("a part of the path is not a folder"),
    errno.ENOSPC: Message("the disk is full"),
    errno.EROFS: Message("the disk is read-only"),
    errno.EADDRINUSE: Message("another program uses this port"),
    errno.EADDRNOTAVAIL: Message("this computer has no such address"),
}


def cause_of(error: OSError) -> Message | str:
    return _CAUSES.get(error.errno) or error.strerror or str(error)
