"""Reading and writing files, and what is said when that fails."""

import errno
import os
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlour import FileError
from parlour.core.parsing import decode, parse_toml, read_text
from parlour.files.disk import keep_aside, read_limited, write_atomically

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs pipes, links and modes")


def failing(code):
    def fail(*_args, **_options):
        raise OSError(code, os.strerror(code))

    return fail


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "game.toml"
    path.write_text("old")
    return path


def test_a_file_may_reach_the_limit_but_not_pass_it(old):
    assert read_limited(old, 3) == b"old"
    with pytest.raises(FileError, match=r"game\.toml: the file is too big"):
        read_limited(old, 2)


@pytest.mark.parametrize(
    ("name", "cause"), [("gone", "no such file"), (".", "a folder"), ("a\0b", "that name")]
)
def test_what_is_not_a_file_is_named(tmp_path, name, cause):
    with pytest.raises(FileError, match=cause):
        read_limited(tmp_path / name, 9)


@posix_only
def test_a_pipe_is_neither_waited_for_nor_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with pytest.raises(FileError, match="pipe or device"):
        read_limited(pipe, 9)
    with pytest.raises(FileError, match="pipe or device"):
        write_atomically(pipe, "new")
    assert pipe.is_fifo()


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_text_reads_alike_however_it_was_saved(encoding, ending):
    text = "Zoë’s board\n\n8,31\n"
    assert decode(text.replace("\n", ending).encode(encoding), "f") == text


@pytest.mark.parametrize(
    "name", ["ÅÄÖ", "庭", "😀", "coding: cp1252 é", "<meta charset=cp1251>é", "+AGE-", "~{ab~}"]
)
@pytest.mark.parametrize("before", ["", "58 = 23\n" * 50_000], ids=["first", "last"])
def test_utf_8_is_never_taken_for_anything_else(name, before):
    assert read_text((before + name).encode(), "f") == (before + name, ())


def test_a_code_page_is_named_in_a_note_unless_it_is_given():
    data = (text := "Змеи и лестницы\n8,31\n").encode("cp1251")
    note = "The text is not Unicode, and is taken to be Windows-1251."
    assert read_text(data, "f") == (text, (note,))
    assert read_text(data, "f", "cp1252") == (data.decode("cp1252"), ())


@pytest.mark.parametrize(
    ("encoding", "message"),
    [
        ("utf-8", 'f: this is not in "utf-8", or it is damaged.'),
        ("klingon", 'f: there is no encoding "klingon".'),
        ("punycode", 'f: there is no encoding "punycode".'),
    ],
)
def test_an_encoding_that_cannot_be_right_is_refused(encoding, message):
    with pytest.raises(FileError) as refusal:
        read_text("Zoë".encode("cp1252"), "f", encoding)
    assert str(refusal.value) == message


@pytest.mark.parametrize(
    "data", [b"\x89PNG\r\n\x1a\n\0\0\0\r", b"\0" * 9, "ab".encode("utf-16")[:-1]]
)
def test_what_is_not_text_is_refused(data):
    with pytest.raises(FileError, match="not a text file"):
        decode(data, "f")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a = 1\nb = “x”\n", 'f, line 2: "b = “x”" is not valid TOML: use straight quotes'),
        ("a = 1\na = 2\n", "line 2: .* given twice"),
        ("a = [1,", "cut short"),
        ("a = " + "[" * 5000, "nested too deeply"),
        ("a" + ".a" * 100_000 + " = 1", "nested too deeply"),
        ("a = " + "9" * 5000, "too long"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_toml_is_explained(text, cause):
    with pytest.raises(FileError, match=cause):
        parse_toml(text, "f")


@given(st.binary(max_size=30))
def test_any_bytes_give_clean_lines_or_a_file_error(data):
    with suppress(FileError):
        text = decode(data, "f")
        assert "\r" not in text
        parse_toml(text, "f")


@pytest.mark.parametrize(
    ("code", "cause"),
    [(errno.ENOSPC, "disk is full"), (errno.EROFS, "read-only"), (errno.EACCES, "read-only")],
)
def test_a_failed_write_leaves_the_old_file_and_no_litter(old, monkeypatch, code, cause):
    monkeypatch.setattr(os, "fsync", failing(code))
    with pytest.raises(FileError, match=rf"game\.toml: cannot be written: .*{cause}"):
        write_atomically(old, "new")
    assert (list(old.parent.iterdir()), old.read_text()) == ([old], "old")


def test_a_read_only_file_is_not_replaced(old, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)  # Modes do not bind root.
    with pytest.raises(FileError, match="read-only"):
        write_atomically(old, "new")
    assert old.read_text() == "old"


@posix_only
def test_writing_keeps_a_link_and_the_permissions(old):
    old.chmod(0o600)
    (link := old.with_name("link.toml")).symlink_to(old)
    write_atomically(link, "new")
    assert (link.is_symlink(), old.read_text(), old.stat().st_mode & 0o777) == (True, "new", 0o600)


@pytest.mark.parametrize("links", [True, False])
def test_keeping_aside_takes_a_free_name(old, monkeypatch, links):
    if not links:
        monkeypatch.setattr(Path, "hardlink_to", failing(errno.EPERM))
    (taken := old.with_name("game.old-1.toml")).write_text("older")
    kept = keep_aside(old)
    assert (kept.name, kept.read_text(), taken.read_text()) == ("game.old-2.toml", "old", "older")
