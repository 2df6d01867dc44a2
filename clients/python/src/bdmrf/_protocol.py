"""The binary encoding of the worker's values, which clients/README.md specifies."""

import struct
from collections.abc import Iterator, Sequence
from typing import IO, Any

import numpy as np

from bdmrf._errors import InputError

type Message = dict[str, Any]


class Strings(tuple[str, ...]):
    """An array of strings, as opposed to a list of values."""

    __slots__ = ()


def encode_value(value: object) -> Iterator[bytes | memoryview]:
    """Yield the bytes of a dict, a list, strings or a one-dimensional array."""
    match value:
        case dict():
            yield struct.pack("<ii", ord("M"), len(value)) + _encode_strings(list(value))
            for item in value.values():
                yield from encode_value(item)
        case list():
            yield struct.pack("<ii", ord("L"), len(value))
            for item in value:
                yield from encode_value(item)
        case str():
            yield from encode_value(Strings([value]))
        case Strings():
            yield struct.pack("<ii", ord("S"), len(value)) + _encode_strings(value)
        case np.ndarray():
            tag, dtype = ("D", "<f8") if value.dtype.kind == "f" else ("I", "<i4")
            yield struct.pack("<ii", ord(tag), len(value))
            yield np.ascontiguousarray(value, dtype=dtype).data
        case _:
            raise TypeError(f"Cannot encode a value of type {type(value).__name__}.")


def _encode_strings(strings: Sequence[str]) -> bytes:
    try:
        encoded = "\0".join([*strings, ""]).encode()
    except UnicodeEncodeError as error:
        text = next(text for text in strings if error.object[error.start] in text)
        raise InputError(
            f"The name or label {text!r} contains a lone surrogate, which is not valid Unicode. "
            "Rename it, or read the data with the correct encoding."
        ) from None
    if encoded.count(0) != len(strings):
        raise InputError("A name or a label contains a NUL character; remove it.")
    return struct.pack("<i", len(encoded)) + encoded


def read_value(stream: IO[bytes]) -> Any:
    """Read one value. Raise ``EOFError`` if the stream ends first."""
    tag, count = struct.unpack("<ii", _read_bytes(stream, 8))
    match chr(tag):
        case "M":
            return {key: read_value(stream) for key in _read_strings(stream)}
        case "L":
            return [read_value(stream) for _ in range(count)]
        case "S":
            return _read_strings(stream)
        case "D":
            return np.frombuffer(_read_bytes(stream, 8 * count), dtype="<f8")
        case "I":
            return np.frombuffer(_read_bytes(stream, 4 * count), dtype="<i4")
    raise EOFError(f"The worker sent the unknown tag {tag}.")


def _read_strings(stream: IO[bytes]) -> Strings:
    (byte_count,) = struct.unpack("<i", _read_bytes(stream, 4))
    return Strings(_read_bytes(stream, byte_count).decode().split("\0")[:-1])


def _read_bytes(stream: IO[bytes], byte_count: int) -> bytes:
    content = stream.read(byte_count)
    if len(content) < byte_count:
        raise EOFError
    return content
