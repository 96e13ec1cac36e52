"""The words that class lists use for their columns, and for rows that are nobody.

No list of them can know every school, so what they miss is guessed and asked about.
"""

import re
import unicodedata
from enum import Enum, auto


class Heading(Enum):
    """What a column holds."""

    USERNAME = auto()
    GIVEN = auto()
    FAMILY = auto()
    FULL = auto()
    NAME = auto()
    """A whole name, or else the part that another column leaves: Name beside Surname or Vorname."""
    EMAIL = auto()
    NUMBER = auto()
    OTHER = auto()
    """Something known that is no name, such as a class."""


def bare(text: str) -> str:
    """Return only the letters and digits of a text, in small letters and without accents."""
    letters = unicodedata.normalize("NFKD", text.casefold().replace("ı", "i"))
    return "".join(filter(str.isalnum, letters))


def _words(text: str) -> frozenset[str]:
    return frozenset(map(bare, text.split()))


_HEADINGS = {
    Heading.USERNAME: _words(
        "username user login account handle nickname benutzername identifiant nom-d'utilisateur"
        " usuario gebruikersnaam uživatelské-jméno kullanıcı-adı логин 用户名"
    ),
    Heading.GIVEN: _words(
        "first first-name given given-name forename vorname rufname prénom voornaam fornavn"
        " förnamn etunimi imię křestní-jméno keresztnév prenume 名"
    ),
    Heading.FAMILY: _words(
        "last last-name surname family family-name nachname familienname nom-de-famille apellido"
        " apellidos cognome sobrenome achternaam etternavn efternavn efternamn sukunimi nazwisko"
        " příjmení priezvisko vezetéknév soyad soyadı επώνυμο фамилия прізвище 姓"
    ),
    Heading.FULL: _words(
        "full-name display-name last-first student pupil player member learner child schüler"
        " schülerin schüler/in élève nom-prénom nom-et-prénom nom-complet alumno estudiante aluno"
        " leerling uczeń žák jméno-a-příjmení ad-soyad adı-soyadı öğrenci ονοματεπώνυμο μαθητής"
        " фио ученик піб 姓名 学生 学生姓名 名字 氏名 名前 이름 성명"
    ),
    Heading.NAME: _words(
        "name nom nombre nome naam navn namn nimi jméno meno név nume ime ad adı isim όνομα имя"
        " ім'я nama tên الاسم שם"
    ),
    Heading.EMAIL: _words("email email-address mail e-mail-adresse courriel correo"),
    Heading.NUMBER: _words("id no nr number sis-user-id sis-login-id org-defined-id 学号"),
    Heading.OTHER: _words(
        "class form year grade group section house team club roster register list attendance"
        " klasse gruppe classe groupe clase třída sınıf τάξη τμήμα класс 班级"
        " participants teilnehmer liste klassenliste lista seznam listesi λίστα κατάλογος список"
    ),
}
_WHOSE = re.compile(
    "^(students?|pupils?|players?|members?|learners?|legal|preferred|ogrenci)(?=..)"
    "|(?<=..)(deleleve|desschulers|delalumno|zaka|ученика)$"
)
_PARTS = {Heading.GIVEN, Heading.FAMILY, Heading.NAME}
_ASIDE = re.compile(r"\[[^\[\]]*\]|\([^()]*\)")

_NOBODY = _words(
    "date due-date points points-possible max-points maximum total totals sum count average mean"
    " median class-average overall-average test-student student-test n/a tbd summe gesamt"
    " durchschnitt datum punkte moyenne promedio celkem průměr toplam ortalama"
    " σύνολο итого всего 合计 总计 平均"
)


def heading_of(cell: str) -> Heading | None:
    """Return what a heading says that its column holds.

    >>> heading_of("Student First Name [Required]").name, heading_of("Parent name")
    ('GIVEN', None)
    """
    word = bare(_ASIDE.sub("", cell))
    for spelling in (word, word.removesuffix("s"), _WHOSE.sub("", word).removesuffix("s")):
        for heading, words in _HEADINGS.items():
            if spelling in words:
                return heading
    parts = cell.split()
    is_whole = 1 < len(parts) <= 3 and {*map(heading_of, parts)} <= _PARTS
    return Heading.FULL if is_whole else None


def names_nobody(text: str) -> bool:
    """Whether a name is the label of a gradebook's own row, such as "Points Possible"."""
    return bare(text).rstrip("0123456789") in _NOBODY
