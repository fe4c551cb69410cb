"""Ways to damage a file. Each takes its bytes and a seeded generator, and gives new bytes."""

import json
import sqlite3
import tomllib
import zlib
from contextlib import closing, suppress
from copy import deepcopy


class Literal(str):
    """Written into the file as it stands."""


class Twice(str):
    """A key that is written twice."""


ODD_VALUES = [
    *(0, 1, -1, 2, 99, -99, 10**9, 2**63, -(10**30), 0.5, 1e-9, 1e-320, 1e308, -1e308, True, None),
    *("", " ", "x", "\0", "0", "1e999", "9" * 400, "\u202e\U0001f3b2", "a\nb", "#", ".", "../x"),
    *([], [[]], [0], [99], [-1, -1], [0, 0, 0], [1e308] * 3, ["x"], [{}], {}, {"x": 1}),
    *map(Literal, ("NaN", "nan", "-inf", "1e999", "9" * 5000, "1979-05-27", '"\\ud800"')),
    *(Literal("[" * depth + "]" * depth) for depth in (60, 400, 5000)),
]
ODD_BYTES = [
    b"\0",
    b"\xff",
    b'"',
    b"\n",
    b",",
    b"[" * 3000,
    b"9" * 30,
    b"\\",
    b"-",
    b"\xef\xbb\xbf",
]


def scrambled(data, rng):
    start = rng.randrange(len(data))
    head, tail, span = data[:start], data[start:], rng.choice([1, 4, 40, 400])
    return rng.choice(
        [
            head,
            head + tail[span:],
            head + tail[:span] + tail,
            head + bytes([tail[0] ^ 1 << rng.randrange(8)]) + tail[1:],
            head + bytes(span) + tail[span:],
            head + rng.randbytes(span) + tail[span:],
            head + rng.choice(ODD_BYTES) + tail,
        ]
    )


def json_altered(data, rng):
    return written(_altered(json.loads(data), rng), ":").encode()


def toml_altered(data, rng):
    tree = _altered(tomllib.loads(data.decode()), rng)
    return "\n".join(_pairs(tree, "=")).encode()


def sqlite_scrambled(data, rng):
    """Within the parts of pages that are in use, which leaves every other page where it was."""
    start = rng.choice(
        [n for n, byte in enumerate(data) if byte and (n % 4096 < 120 or n % 9 == 0)]
    )
    span = rng.choice([1, 1, 2, 16, 4096])
    return (data[:start] + rng.randbytes(span) + data[start + span :])[: len(data)]


ODD_STATEMENTS = [
    "DELETE FROM campaign",
    "INSERT INTO campaign VALUES ('another')",
    "UPDATE campaign SET id = x'ff00'",
    "DROP TABLE games",
    "ALTER TABLE games ADD COLUMN hat",
    "ALTER TABLE games RENAME COLUMN legacy TO hat",
    "UPDATE games SET number = 9223372036854775807",
    "UPDATE games SET number = 0",
    "INSERT INTO games SELECT 7, token, result, legacy, save FROM games",
    "PRAGMA user_version = 2",
    "PRAGMA user_version = -1",
    "PRAGMA application_id = 7",
    """ALTER TABLE games RENAME TO kept; CREATE VIEW games AS
    WITH RECURSIVE n(number) AS (SELECT 1 UNION ALL SELECT 1 FROM n)
    SELECT n.number, token, result, legacy, save FROM n, kept""",
    "CREATE TRIGGER t BEFORE INSERT ON games BEGIN SELECT RAISE(IGNORE); END",
]


def sqlite_altered(data, rng):
    """A sound database, with a row or a table that is not."""
    with closing(sqlite3.connect(":memory:")) as database:
        database.deserialize(data)
        column = rng.choice(["", "token", "result", "result", "legacy", "legacy", "legacy", "save"])
        if not column:
            database.executescript(rng.choice(ODD_STATEMENTS))
            return database.serialize()
        [(old,)] = database.execute(f"SELECT {column} FROM games LIMIT 1")
        if column == "token" or old is None or rng.random() < 0.2:
            new = rng.choice([None, 7, 0.5, "", "x", b"", b"\xff", zlib.compress(b"[]")])
        elif column == "result":
            new = json_altered(old, rng).decode()
        else:
            new = zlib.compress(json_altered(zlib.decompress(old), rng))
        with suppress(sqlite3.IntegrityError), database:
            database.execute(f"UPDATE games SET {column} = ?", (new,))
        return database.serialize()


def _altered(tree, rng):
    """With one node changed. Each kind of node is as likely as any other, however rare."""
    kinds = {}
    for kind, parent, key in _nodes(tree, ()):
        kinds.setdefault(kind, []).append((parent, key))
    parent, key = rng.choice(rng.choice(list(kinds.values())))
    old, way = parent[key], rng.randrange(10)
    if way == 0:
        del parent[key]
    elif way == 1 and isinstance(parent, list):
        parent.insert(key, deepcopy(old))
    elif way == 1:
        parent[rng.choice([Twice(key), key + "x", key.upper()])] = parent.pop(key)
    elif way == 2:
        other, its_key = rng.choice(rng.choice(list(kinds.values())))
        parent[key] = deepcopy(other[its_key])
    elif way < 7:  # the type is right, and the value may not be
        alike = [value for value in ODD_VALUES if type(value) is type(old)]
        parent[key] = rng.choice(alike + (ODD_VALUES[:14] if type(old) is float else []))
    else:
        parent[key] = rng.choice(ODD_VALUES)
    return tree


def _nodes(tree, kind):
    for key, value in tree.items() if isinstance(tree, dict) else enumerate(tree):
        step = key if isinstance(key, str) and kind[-1:] != ("bodies",) else 0
        yield (*kind, step), tree, key
        if isinstance(value, dict | list):
            yield from _nodes(value, (*kind, step))


def written(value, colon):
    """As JSON, or with "=" for the colon as an inline value of TOML."""
    if isinstance(value, dict):
        return "{" + ",".join(_pairs(value, colon)) + "}"
    if isinstance(value, list):
        return "[" + ",".join(written(item, colon) for item in value) + "]"
    return value if isinstance(value, Literal) else json.dumps(value, ensure_ascii=False)


def _pairs(table, colon):
    for key, value in table.items():
        yield from [json.dumps(key) + colon + written(value, colon)] * (1 + isinstance(key, Twice))
