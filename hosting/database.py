"""Points the settings at a database for as long as a command runs: the club's own, or a throw-away one."""

import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import psycopg
from psycopg import sql

from hosting import env, programs
from hosting.cluster import Cluster, own_folder

NAME = "musterhall"


@contextmanager
def club_database() -> Iterator[None]:
    home = env.home()
    env.make_home(home)
    env.make_secret_key(home)
    if url := os.environ.get("DATABASE_URL"):
        _connect(url).close()
        yield
        return
    cluster = Cluster(home)
    with cluster.running(), cluster.watched():
        with _connect(cluster.url("postgres")) as server:
            server.execute("select pg_advisory_lock(1)")
            if not server.execute("select from pg_database where datname = %s", [NAME]).rowcount:
                server.execute(sql.SQL("create database {}").format(sql.Identifier(NAME)))
        os.environ["DATABASE_URL"] = cluster.url(NAME)
        yield


@contextmanager
def throwaway_database(*, durable: bool = False) -> Iterator[None]:
    """An empty database and data folder, far from the club's. `durable` makes commits wait for the disk."""
    name = f"throwaway_{secrets.token_hex(6)}"
    with ExitStack() as stack:
        outside = os.environ.get("DATABASE_URL")
        if outside and not programs.installed_postgres():
            server_url, url = outside, urlsplit(outside)._replace(path=f"/{name}").geturl()
        else:
            folder = Path("/tmp") / f"musterhall-throwaway-{os.geteuid()}"
            own_folder(folder)
            cluster = Cluster(folder, throwaway=True)
            stack.enter_context(cluster.running())
            server_url, url = cluster.url("postgres"), cluster.url(name)
        _tell(server_url, "create database {}", name)
        stack.callback(_tell, server_url, "drop database if exists {} with (force)", name)
        if not durable:
            _tell(server_url, "alter database {} set synchronous_commit = off", name)
        home = stack.enter_context(tempfile.TemporaryDirectory(prefix="musterhall-"))
        env.make_secret_key(Path(home))
        os.environ.update(DATABASE_URL=url, MUSTERHALL_HOME=home)
        yield


def _tell(url: str, statement: str, name: str) -> None:
    with _connect(url) as server:
        server.execute(sql.SQL(statement).format(sql.Identifier(name)))


def _connect(url: str) -> psycopg.Connection:
    try:
        return psycopg.connect(url, autocommit=True, connect_timeout=10)
    except psycopg.ProgrammingError:
        raise env.SetupError("DATABASE_URL should look like postgresql://user:password@host/name.") from None
    except psycopg.OperationalError as error:
        raise env.SetupError(f"The database cannot be reached: {str(error).splitlines()[0]}") from None
