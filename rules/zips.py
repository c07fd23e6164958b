"""The limits that every zip is held to, whatever it holds."""

import io
import zipfile

from rules.errors import InputError

MAX_ENTRIES = 100_000
OFFICE_RATIO = 200
# For oracles and backups. Cases with long lists of zeros pack by hundreds of times, and bare repetition by 1,000.
OWN_RATIO = 800
MAX_TIGHT_BYTES = 5_000_000


def open_zip(content: bytes) -> zipfile.ZipFile:
    """Entries are counted first, since `zipfile` builds an object for each before any can be refused."""
    if content.count(b"PK\x01\x02") > MAX_ENTRIES:
        raise InputError(f"the zip lists more than the limit of {MAX_ENTRIES:,} entries")
    return zipfile.ZipFile(io.BytesIO(content))


def is_tight(member: zipfile.ZipInfo, ratio: int) -> bool:
    return member.file_size > ratio * member.compress_size


class Unpacking:
    """Is told of each member of one zip before it is unpacked. Those that are never read do not count."""

    def __init__(self, ratio: int) -> None:
        self.ratio = ratio
        self.tight: dict[str, int] = {}

    def check(self, member: zipfile.ZipInfo) -> None:
        # The other methods cannot be unpacked a bounded amount at a time.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise InputError("the zip uses an unusual compression method; make it again with the default one")
        if is_tight(member, self.ratio):
            self.tight[member.filename] = member.file_size
            if sum(self.tight.values()) > MAX_TIGHT_BYTES:
                raise InputError(
                    f"it unpacks to more than {self.ratio} times its size, "
                    f"which is allowed only up to the limit of {MAX_TIGHT_BYTES // 10**6} MB; "
                    "if it is sound, zip it again with no compression"
                )
