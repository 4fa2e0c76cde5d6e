import pytest

from tresssim import InputError, Rules
from tresssim.inputs.counts import parse_count
from tresssim.inputs.files import MAX_FILE_BYTES, read_toml

CLEAN = """# Våre regler
max_buys = 2
ace = "low"
swap_wilds = true
ladder = ["3 tress", "rekke på 5"]

[points]
wild = 25
"""
MEANT = Rules(max_buys=2, ace="low", swap_wilds=True, ladder=[1, "run5"], points={"wild": 25})


@pytest.fixture
def saved(tmp_path):
    def save(content):
        path = tmp_path / "house.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_any_encoding_and_line_end(saved, encoding, newline):
    assert Rules.load(saved(CLEAN.replace("\n", newline).encode(encoding))) == MEANT


@pytest.mark.parametrize(
    "name", ["å", "æøå", "Åse", "två år å", "4 på rad", "2 × tress", "Bestemors blåbær", "én – to"]
)
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        *[("", encoding) for encoding in ("utf-8", "cp1252")],
        *[("\ufeff", f"utf-{form}") for form in ("8", "16-le", "16-be", "32-le", "32-be")],
    ],
)
def test_the_letters_of_a_short_file_are_kept(saved, name, mark, encoding):
    for text in (f'name = "{name}"', f'name = "{name}"\n', f'# coding: latin-1\nname = "{name}"'):
        assert read_toml(saved((mark + text).encode(encoding))) == {"name": name}


@pytest.mark.parametrize("note", ["♠ kjøp ♥", "Pål →", "🃏", "Ærlig – «spill»"])
def test_utf_8_is_never_taken_for_another_encoding(saved, note):
    assert read_toml(saved(f'# {note}\nace="low"')) == {"ace": "low"}
    assert read_toml(saved(f'title="{note}"')) == {"title": note}


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_without_its_mark_is_refused_with_the_way_out(saved, encoding):
    with pytest.raises(InputError, match="save it as plain text in UTF-8"):
        read_toml(saved(CLEAN.encode(encoding)))


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.upper(),
        CLEAN.title(),
        CLEAN.replace("= 2\n", '= "2"\n').replace("25", "'25'").replace("true", '"true"'),
        CLEAN.replace(" = ", "\u00a0=\u00a0"),
        f"Format = 1\n{CLEAN}\x1a",
    ],
)
def test_other_ways_to_write_it(saved, text):
    assert Rules.load(saved(text)) == MEANT


def test_text_keeps_its_letter_case(saved):
    text = 'a = "TRUE \\" True"\nb = """\nFalse "True"\n"""\nc = \'True\' # it\'s\nd = FALSE'
    assert read_toml(saved(text)) == {
        "a": 'TRUE " True',
        "b": 'False "True"\n',
        "c": "True",
        "d": False,
    }


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("decks = 2\r\nace = low\r\n", "line 2, 'ace = low': .* needs \"quotes\""),
        ("\nace = “low”", "line 2, .*straight"),
        ("decks = 2\ndecks = 3", "line 2, .*given twice"),
        ("decks = 2\nDecks = 3", "given twice"),
        ("decks =\n", "line 1, .*missing"),
        ('\nladder = [\n"tress",\n', "line 3"),
        (b"\xef\xbb\xbf\r\n", "the file is empty"),
        ("```toml\ndecks = 2\n```", "line 1, .*remove the lines"),
        ("dekcs = 2", "did you mean 'decks'"),
        ("decks = true", "decks must be a whole number"),
        ("format = 2\nnew_option = 1", "format 2.*upgrade"),
        ("a = " + "[" * 5000, "too deeply nested"),
        ("decks = " + "9" * 5000, "too long"),
        (b"PK\x03\x04\x00\x00\x81", "not a text file"),
        ("#" * (MAX_FILE_BYTES + 1), "the limit is 1,000,000 bytes"),
    ],
    ids=lambda value: repr(value)[:24],
)
def test_refusals_name_the_file_and_the_cause(saved, content, cause):
    with pytest.raises(InputError, match=f"house.toml: .*{cause}"):
        Rules.load(saved(content))


def test_thousands_with_a_point_are_not_read_as_a_fraction(saved):
    with pytest.raises(InputError, match=r"ambiguous as 100\.000"):
        parse_count(read_toml(saved("games = 100.000"))["games"], "games")


def test_what_cannot_be_opened(tmp_path):
    for path in (tmp_path, tmp_path / "absent.toml", "", "a\0b", 0, None):
        with pytest.raises(InputError, match=r"cannot read|as a path"):
            read_toml(path)
