#!/usr/bin/env python3
"""Exits with 42 if the input has exactly the statement's format, and with 43 if not."""

import re
import sys


def numbers(line: bytes, low: int, high: int) -> "list[int]":
    """Those of a well-formed line, or none at all."""
    words = line.split(b" ")
    if not all(re.fullmatch(rb"[1-9][0-9]{0,3}", word) for word in words):
        return []
    return [int(word) for word in words] if all(low <= int(w) <= high for w in words) else []


def is_valid(text: bytes) -> bool:
    header, *rows = text.split(b"\n")
    size = numbers(header, 4, 500)
    if len(size) != 2 or rows[size[0] :] != [b""]:
        return False
    return all(len(numbers(row, 1, 1000)) == size[1] for row in rows[:-1])


sys.exit(42 if is_valid(sys.stdin.buffer.read()) else 43)
