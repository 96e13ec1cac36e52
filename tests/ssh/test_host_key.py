import pytest

from parlour.core.errors import ParlourError
from parlour_tui.ssh.host_key import FILE_NAME, load_host_key


def test_the_key_is_made_once_and_kept_private(tmp_path):
    folder = tmp_path / "new" / "data"
    first = load_host_key(folder)
    assert [(file.name, file.stat().st_mode & 0o777) for file in folder.iterdir()] == [
        (FILE_NAME, 0o600)
    ]
    (folder / FILE_NAME).chmod(0o644)
    assert load_host_key(folder) == first
    assert (folder / FILE_NAME).stat().st_mode & 0o777 == 0o600


def test_a_damaged_key_is_reported_and_not_replaced(tmp_path):
    key = load_host_key(tmp_path)
    for damaged in (b"", key.export_private_key()[:200], key.export_public_key()):
        (tmp_path / FILE_NAME).write_bytes(damaged)
        with pytest.raises(ParlourError, match=f"{FILE_NAME}: this is not a private key"):
            load_host_key(tmp_path)
        assert (tmp_path / FILE_NAME).read_bytes() == damaged
