"""Class lists as schools' systems save them. Everyone in them is made up."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlour import FileError
from parlour.hall import check_name
from parlour_tui.cli.class_list import read_class_list

CLASS = ["Zoë.Müller", "Mary.Jane.ONeill"]
PAIR = ["Nia.Okoro", "Tom.Reed"]


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("lists") / "class.csv"

    def read(data, *columns, encoding=None):
        path.write_bytes(data if isinstance(data, bytes) else data.encode())
        try:
            return read_class_list(str(path), columns, encoding)
        except FileError as error:
            raise FileError(str(error).replace(str(path), path.name)) from None

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "text",
    [
        "Zoë Müller\nMary Jane O'Neill",
        "1. Zoë Müller\n2. Mary Jane O'Neill",
        "Name\n  Zoë  Müller \n\nMary\u00a0Jane O’Neill\n\n",
        'Student name,Form\n"Müller, Zoë",7B\n"O\'Neill, Mary Jane",7B\n,\n',
        "sep=;\nClass 7B;;\nID;Surname;First Name\n1;Müller;Zoë\n2;O'Neill;Mary Jane\n",
        "Students\nName;Form\nMüller, Zoë;7B\nO'Neill, Mary Jane;7B\n",
        "Last_name\tFirst_name\nMüller\tZoë\nO'Neill\tMary Jane\n",
        "name,username,email\nZ M,Zoë.Müller,z@example.org\nM O,Mary.Jane.ONeill,\n",
    ],
)
def test_a_clean_list_needs_no_question_however_it_was_saved(read, text, ending, encoding):
    found = read(text.replace("\n", ending).encode(encoding))
    assert (list(found.lines), found.guesses, found.notes) == (CLASS, [], [])


@pytest.mark.parametrize(
    "text",
    [
        "Name,Surname\nNia,Okoro\nTom,Reed",
        "Name,Surname\nNia Okoro,Okoro\nTom Reed,Reed",
        "Student_Number\tLastFirst\tHome_Room\r71\tOkoro, Nia\t4\r72\tReed, Tom\t4\r",
        "First Name [Required],Last Name [Required],Password [Required]\nNia,Okoro,x\nTom,Reed,x",
        "Student,Name\n71,Nia Okoro\n72,Tom Reed",
        "Parent name,Pupil's name\nJo Okoro,Nia Okoro\nAl Reed,Tom Reed",
        "Name;Vorname;Klasse\nOkoro;Nia;7b\nReed;Tom;7b",
        "Nachname;Vorname\nOkoro;Nia\nReed;Tom",
        "Nom;Prénom;Classe\nOkoro;Nia;5e\nReed;Tom;5e",
        "Nom de l'élève;Prénom de l'élève\nOkoro;Nia\nReed;Tom",
        "Vorname Nachname\nNia Okoro\nTom Reed",
        "Nombre,Apellidos\nNia,Okoro\nTom,Reed",
    ],
)
def test_other_systems_headings_are_known(read, text):
    found = read(text)
    assert (list(found.lines), found.guesses) == (PAIR, [])


@pytest.mark.parametrize(
    ("text", "names", "guesses"),
    [
        (
            "Student,ID,Section,Essay (7)\n,,,Manual Posting\n    Points Possible,,,20\n"
            '"Okoro, Nia",71,4C,18\n"Reed, Tom",72,4C,\n"Student, Test",99,4C,',
            PAIR,
            [
                "Line 2 has no name, and is left out.",
                'Line 3, "Points Possible", is left out as nobody\'s name.',
                'Line 6, "Student, Test", is left out as nobody\'s name.',
            ],
        ),
        (
            "Last Name,First Name,Essay\nDate,,3 May\nPoints,,20\nOkoro,Nia,18\nReed,Tom,15",
            PAIR,
            [
                'Line 2, "Date", is left out as nobody\'s name.',
                'Line 3, "Points", is left out as nobody\'s name.',
            ],
        ),
        (
            "Name\nOkoro, Nia\nReed, Tom",
            PAIR,
            ["From line 2 on, some rows have more cells than there are headings."],
        ),
        (
            "Name\nNia Okoro\nName\nTom Reed",
            PAIR,
            ['Line 3, "Name", is left out as nobody\'s name.'],
        ),
        (
            "Deltagare\nNia Okoro\nTom Reed",
            PAIR,
            ['Line 1, "Deltagare", is taken for a heading.'],
        ),
        ("王芳\n刘洋", ["王芳", "刘洋"], ['Line 1, "王芳", may be a heading.']),
        (
            "Список Учеников\nВера Орлова",
            ["Вера.Орлова"],
            ['Line 1, "Список Учеников", is taken for a heading.'],
        ),
        (
            "Chess Club\nNia Okoro\nTom Reed",
            PAIR,
            ['Line 1, "Chess Club", is taken for a heading.'],
        ),
        (
            "Kód,Eesnimi,Perenimi\n71,Nia,Okoro\n72,Tom,Reed",
            PAIR,
            [
                "No column is headed Name, so the names are taken from columns 2 and 3."
                " --column names the columns.",
                'Line 1, "Kód Eesnimi Perenimi", is taken for a heading.',
            ],
        ),
        (
            "Name,Perenimi\nNia,Okoro\nTom,Reed",
            ["Nia", "Tom"],
            ['The names are taken from "Name" alone. --column names the columns.'],
        ),
        (
            "Forename,Surname\nNia,\nTom,",
            ["Nia", "Tom"],
            ['The names are taken from "Forename" alone. --column names the columns.'],
        ),
        (
            "Name,ID\nNia Okoro,71\nTom Reed,72\nKlassens snitt,",
            [*PAIR, "Klassens.snitt"],
            ['Line 4, "Klassens snitt", may not be a person\'s name.'],
        ),
        (
            "Surname,Forename\nFrist,\nOkoro,Nia",
            ["Frist", "Nia.Okoro"],
            ['Line 2, "Frist", may not be a person\'s name.'],
        ),
    ],
)
def test_each_guess_of_a_row_or_a_column_is_told(read, text, names, guesses):
    found = read(text)
    assert (list(found.lines), found.guesses) == (names, guesses)


def test_columns_can_be_named_outright(read):
    text = "Klass 4C\nKód,Perenimi,Eesnimi,Name\n71,Okoro,Nia,x\n72,Reed,Tom,y"
    for columns in (("eesnimi", "Perenimi"), ("3", "2")):
        found = read(text, *columns)
        assert (list(found.lines), found.guesses) == (PAIR, [])
    with pytest.raises(FileError) as refusal:
        read(text, "Nimi")
    assert str(refusal.value) == (
        'class.csv: no column is headed "Nimi". It has "Kód", "Perenimi", "Eesnimi" and "Name".'
    )


@pytest.mark.parametrize(
    ("text", "names", "note"),
    [
        (
            "OrgDefinedId,Username,Last Name,First Name\n#71,#nokoro,Okoro,Nia",
            ["nokoro"],
            'Usernames such as "#nokoro" become "nokoro".',
        ),
        (
            "username,firstname,lastname\nnia@school.example,Nia,Okoro\ntom@school.example,T,R",
            ["nia", "tom"],
            'Usernames such as "nia@school.example" become "nia".',
        ),
        (
            "First Name,Last Name\nAna Carolina,de Figueiredo Albuquerque",
            ["Ana.Figueiredo"],
            'Line 2: "Ana Carolina de Figueiredo Albuquerque" is shortened to Ana.Figueiredo.',
        ),
        (
            "ФИО\nОрлова Вера Сергеевна",
            ["Орлова.Вера"],
            'Line 2: "Орлова Вера Сергеевна" is shortened to Орлова.Вера.',
        ),
        (
            "Name\nMaximiliana Featherstonehaugh",
            ["Maximiliana.F"],
            'Line 2: "Maximiliana Featherstonehaugh" is shortened to Maximiliana.F.',
        ),
    ],
)
def test_a_name_that_cannot_be_used_as_it_is_is_changed_with_a_note(read, text, names, note):
    found = read(text)
    assert (list(found.lines), found.guesses, found.notes) == (names, [], [note])


@pytest.mark.parametrize(
    ("encoding", "text", "names"),
    [
        ("cp1250", "Name\nBožena Křížová\nLuděk Šťastný", ["Božena.Křížová", "Luděk.Šťastný"]),
        ("cp1250", "Příjmení;Jméno\nKřížová;Božena", ["Božena.Křížová"]),
        ("cp1254", "Adı Soyadı\nAyşe Yıldız\nÇağlar Öz", ["Ayşe.Yıldız", "Çağlar.Öz"]),
        ("cp1253", "Επώνυμο;Όνομα\nΝίκου;Ελένη\nΖήσης;Άρης", ["Ελένη.Νίκου", "Άρης.Ζήσης"]),
        ("cp1251", "Фамилия;Имя\nОрлова;Вера\nЗуев;Глеб", ["Вера.Орлова", "Глеб.Зуев"]),
        ("cp1251", "Name\nЮля\nNia Okoro\nTom Reed", ["Юля", *PAIR]),
        ("gbk", "学号,姓名\n1,王芳\n2,刘洋\n3,陈静", ["王芳", "刘洋", "陈静"]),
        ("gbk", "姓,名\n王,芳\n刘,洋\n陈,静", ["王芳", "刘洋", "陈静"]),
        ("cp1252", "Nom;Prénom\nMüller;Zoë\nO'Neill;Mary Jane", CLASS),
    ],
)
def test_a_code_page_is_always_asked_about_unless_it_is_given(read, encoding, text, names):
    guessed = read(text.encode(encoding))
    assert list(guessed.lines) == names
    assert guessed.guesses[0].startswith("The text is not Unicode, and is taken to be ")
    for sure in (read(text.encode(encoding), encoding=encoding), read(text)):
        assert (list(sure.lines), sure.guesses) == (names, [])


def test_every_faulty_row_is_reported_in_one_run(read):
    with pytest.raises(FileError) as refusal:
        read("Name\nNia Okoro\nTom (Tommy) Reed\nnia okoro\nX\n-A1")
    assert str(refusal.value).splitlines() == [
        'class.csv, line 3: "Tom (Tommy) Reed" cannot be a name.'
        ' Use letters, digits, _ - or . and not "(".',
        'class.csv, line 4: "nia.okoro" is on line 2 too.'
        " Tell the two apart, as by a middle initial.",
        'class.csv, line 5: "X" cannot be a name. A name has 2 to 20 characters.',
        'class.csv, line 6: "-A1" cannot be a name. A spreadsheet would take it for a formula.',
    ]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("71,4\n72,4", "no column is headed Name, or seems to hold names"),
        ('Name\n"Anna\nTom', "this is not CSV"),
        ('Name\n"Al Li\nBo Wu"', 'line 3: "Al Li / Bo Wu" cannot be a name'),
        ("Name\nNia Okoro (left in May) Reed", "cannot be a name"),
        ("Name", "1 to 2,000 names, and this has 0"),
        ("Name\n" + "Al\n" * 2001, "1 to 2,000 names, and this has 2,001"),
        ("Name" + "," * 2000 + "\nAl", "at most 1,000 columns"),
        ("x" * 300_000, "256 KB"),
        (b"PK\x03\x04\x14\0", "Save the sheet as CSV"),
    ],
    ids=range(9),
)
def test_what_is_no_list_is_refused_with_the_cause(read, data, cause):
    with pytest.raises(FileError, match=cause):
        read(data)


PIECES = ["Name", "Surname", "Username", "ID", "Nia", "Okoro", "王", "7", "Total", "a" * 21]
PIECES += [",", ",", "\n", "\n", " ", ";", '"', "@", "#", "-", ".", "'", "1. "]


@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_any_text_gives_names_that_can_be_used_or_is_refused(read, text):
    with suppress(FileError):
        names = list(read(text).lines)
        assert names == list(map(check_name, names)) != []
