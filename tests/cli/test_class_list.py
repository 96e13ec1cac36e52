import pytest

from parlour import FileError
from parlour_tui.cli.class_list import read_class_list

CLASS = ["Zoë.Müller", "Mary.Jane.ONeill"]


def read(tmp_path, data):
    (tmp_path / "class.csv").write_bytes(data if isinstance(data, bytes) else data.encode())
    return read_class_list(str(tmp_path / "class.csv"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "text",
    [
        "Zoë Müller\nMary Jane O'Neill",
        "Name\n  Zoë  Müller \n\nMary Jane O’Neill\n\n",
        'Student name,Form\n"Müller, Zoë",7B\n"O\'Neill, Mary Jane",7B\n,\n',
        "sep=;\nClass 7B;;\nID;Surname;First Name\n1;Müller;Zoë\n2;O'Neill;Mary Jane\n",
        "Last_name\tFirst_name\nMüller\tZoë\nO'Neill\tMary Jane\n",
        "name,username,email\nZ M,Zoë.Müller,z@example.org\nM O,Mary.Jane.ONeill,\n",
    ],
)
def test_a_list_reads_the_same_however_it_was_saved(tmp_path, text, ending, encoding):
    assert read(tmp_path, text.replace("\n", ending).encode(encoding)) == CLASS


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Anna,Lee\nTom,Hill", "no column is headed Name"),
        ("Name\nAnna Lee\nanna lee", 'line 3: "anna.lee" is on line 2 too'),
        ("Name,Form\nAnna,7B\n,7B", 'line 3: "" cannot be a name'),
        ("Name\nMaximiliana Featherstonehaugh", "add a column headed Username"),
        ('Name\n"Anna\nTom', "this is not CSV"),
        ("Name", "1 to 2,000 names"),
        ("x" * 300_000, "256 KB"),
    ],
    ids=range(7),
)
def test_a_list_that_is_unclear_is_refused_with_the_cause(tmp_path, text, cause):
    with pytest.raises(FileError, match=cause):
        read(tmp_path, text)
