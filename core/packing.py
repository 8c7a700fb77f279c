"""Text too long for a readable link, as one compressed, versioned parameter."""

import base64
import zlib

LONGEST_BYTES = 32_000
_VERSION = "1"


def pack(text: str) -> str:
    """Squeeze text into characters that any chat app leaves alone.

    >>> unpack(pack("3d6 ≥ height"))
    '3d6 ≥ height'
    """
    return f"{_VERSION}.{base64.urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip('=')}"


def unpack(packed: str) -> str:
    """Raises ValueError, saying why, and never expands more than the limit."""
    version, _, body = packed.partition(".")
    if version != _VERSION:
        raise ValueError("it is damaged, or was made by a newer Reality Check")
    inflater = zlib.decompressobj()
    try:
        data = inflater.decompress(base64.urlsafe_b64decode(body + "=="), LONGEST_BYTES + 1)
    except (ValueError, zlib.error) as error:
        raise ValueError("it is damaged or cut short. Copy the whole link again") from error
    if len(data) > LONGEST_BYTES:
        raise ValueError(f"it holds more than the {LONGEST_BYTES:,} bytes that a link can")
    if not inflater.eof:
        raise ValueError("it is damaged or cut short. Copy the whole link again")
    return data.decode()
