"""Runs docs/how-to/index.md against a PostgreSQL server of its own on loopback, and checks what comes back.

It needs NumPy, and PostgreSQL with pgvector, such as conda-forge's packages postgresql and pgvector. Under root, the
server runs as the user nobody, who must be able to read its programs.
"""

import argparse
import json
import os
import re
import secrets
import shutil
import socket
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

ROOT = Path(__file__).resolve().parents[2]
BIN = Path(os.environ.get("ALIGNSCOPE_BIN", ROOT / "build/bin")).resolve()
TEXTS = ['two\r\nlines, "quoted"\n\n', "", None, " padded ", "NULL", "=1+1", "\\N\t北京", "[1,2]", "a\n\\.\nb"]
ROWS, PAIRS, MISSING = 3000, 400, 100


@contextmanager
def server(programs: Path, folder: Path) -> Iterator[dict[str, str]]:
    """Gives the environment in which psql reaches it."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    password = secrets.token_hex()
    (folder / "password").write_text(password)
    user = "nobody" if os.getuid() == 0 else None
    if user:
        shutil.chown(folder, user)

    def call(program: str, *flags: str) -> None:
        command = [str(programs / program), "-D", "data", *flags]
        subprocess.run(command, cwd=folder, user=user, check=True, stdout=subprocess.DEVNULL)

    call("initdb", "-U", "trial", "-A", "scram-sha-256", "--pwfile", "password", "-E", "UTF8", "--no-locale")
    call("pg_ctl", "-l", "log", "-o", f"-h 127.0.0.1 -p {port} -k ''", "-w", "start")
    try:
        reach = {"HOST": "127.0.0.1", "PORT": str(port), "USER": "trial", "PASSWORD": password, "DATABASE": "postgres"}
        path = f"{BIN}:{programs}:{os.environ['PATH']}"
        yield {f"PG{name}": value for name, value in reach.items()} | {"PATH": path, "PGCLIENTENCODING": "UTF8"}
    finally:
        call("pg_ctl", "-m", "fast", "-w", "stop")


def literal(value: Any) -> str:
    text = str(value.tolist()) if isinstance(value, np.ndarray) else value
    return "NULL" if text is None else "'" + text.replace("'", "''") + "'"


def insert(table: str, rows: Any) -> str:
    return f"INSERT INTO {table} VALUES " + ",".join(f"({','.join(map(literal, row))})" for row in rows)


def trial(environment: dict[str, str], folder: Path) -> None:
    def sql(statement: str) -> str:
        command = ["psql", "-XqAt", "-v", "ON_ERROR_STOP=1"]
        return subprocess.check_output(command, input=statement.encode(), env=environment).decode().strip()

    page = (ROOT / "docs/how-to/index.md").read_text()
    sql("CREATE EXTENSION vector; CREATE TABLE embedded_again (id text PRIMARY KEY, embedding vector(64))")
    sql("CREATE TABLE documents (id text PRIMARY KEY, content text, embedding vector(48))")
    draw = np.random.default_rng(0)
    old = draw.standard_normal((ROWS, 48))
    new = old @ np.linalg.qr(draw.standard_normal((64, 48)))[0].T + 0.2 * draw.standard_normal((ROWS, 64))
    ids = [f"{row:05}" for row in range(ROWS)]
    documents = [(ids[row], TEXTS[row % len(TEXTS)], None if row < MISSING else old[row]) for row in range(ROWS)]
    sql(insert("documents", documents))
    sql(insert("embedded_again", [(ids[row], new[row]) for row in MISSING + draw.permutation(PAIRS)]))

    for script in re.findall(r"```(?:ba)?sh\n(.*?)```", page, re.S):
        if "stand-in" not in script:
            subprocess.run(["sh", "-ec", script], cwd=folder, env=environment, check=True)

    back = json.loads(sql("SELECT json_agg(json_build_array(id, content, embedding IS NULL) ORDER BY id) FROM moved"))
    assert back == [[key, text, vector is None] for key, text, vector in documents], "an id, a text or a NULL changed"
    unseen = range(ROWS - 200, ROWS)
    found = sql("".join(f"SELECT id FROM moved ORDER BY embedding <=> {literal(new[row])} LIMIT 1;" for row in unseen))
    assert found.split() == [ids[row] for row in unseen], "a query found the wrong row"
    versions = sql("SELECT current_setting('server_version'), extversion FROM pg_extension WHERE extname = 'vector'")
    print("PostgreSQL {} with pgvector {}:".format(*versions.split("|")))
    print(f"{ROWS} ids and texts and {MISSING} missing vectors came back, and {len(unseen)} queries found their rows.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", type=Path, help="the folder with initdb, pg_ctl and psql")
    programs = parser.parse_args().programs.resolve()
    with tempfile.TemporaryDirectory() as name, server(programs, Path(name)) as environment:
        trial(environment, Path(name))


if __name__ == "__main__":
    main()
