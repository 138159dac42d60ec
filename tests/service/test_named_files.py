import pytest

from companion.errors import InputError, NotFoundError, TooLargeError
from companion.service import named_files as shelves
from companion.service.named_files import NamedFileStore
from tests.service.memory import MemoryFiles


def name_in(data):
    name, colon, _ = data.decode().partition(":")
    if not colon:
        raise InputError("It has no name.")
    return name


@pytest.fixture
def files():
    return MemoryFiles()


@pytest.fixture
def shelf(files):
    return NamedFileStore(files, "rules", ".toml", name_in)


def names(shelf):
    return [file.name for file in shelf.listed()]


def test_files_are_named_as_the_first_release_named_them(shelf, files):
    shelf.save("Lola's rules", b"Lola's rules:1")
    shelf.save("../..", b"../..:1")
    assert files.names("rules") == ["rules/0cfd1c96cb.toml", "rules/lola-s-rules-fb3573e55f.toml"]
    assert shelf.read("LOLA'S RULES") == b"Lola's rules:1"
    assert shelf.read("Ben") is None


def test_a_file_copied_in_under_another_file_name_is_used_replaced_and_forgotten(shelf, files):
    files.write("rules/from Ben (1).TOML", b"Ben:1")
    assert (names(shelf), shelf.read("ben")) == (["Ben"], b"Ben:1")
    shelf.save("Ben", b"Ben:2")
    assert (len(files.names("rules")), shelf.read("Ben")) == (1, b"Ben:2")
    files.write("rules/Ben - Copy.toml", b"Ben:3")
    assert [file.data for file in shelf.listed()] == [shelf.read("Ben")] == [b"Ben:2"]
    shelf.forget("Ben")
    assert (names(shelf), shelf.read("Ben"), len(shelf.put_away())) == ([], None, 3)


def test_a_name_edited_inside_a_file_survives_a_save_under_the_old_name(shelf, files):
    shelf.save("Lola", b"Lola:1")
    files.write(files.names("rules")[0], b"Cora:1")
    assert shelf.read("Lola") is None
    shelf.save("Lola", b"Lola:2")
    assert (shelf.read("Lola"), shelf.read("Cora")) == (b"Lola:2", b"Cora:1")


def test_what_is_replaced_or_forgotten_can_be_brought_back(shelf):
    shelf.save("Lola", b"Lola:1")
    shelf.save("Lola", b"Lola:1")
    shelf.save("Lola", b"Lola:2")
    shelf.save("Lola", b"Lola:3", keep_earlier=False)
    shelf.forget("Lola")
    forgotten, replaced = shelf.put_away()
    assert (forgotten.why, replaced.why) == ("forgotten", "replaced")
    assert shelf.bring_back(forgotten.id) == "Lola"
    assert shelf.read("Lola") == b"Lola:3"
    shelf.bring_back(replaced.id)
    assert shelf.read("Lola") == b"Lola:1"
    assert [one.why for one in shelf.put_away()] == ["replaced"]
    for gone in (replaced.id, "../../host-key"):
        with pytest.raises(NotFoundError):
            shelf.bring_back(gone)


def test_a_damaged_file_is_not_listed_but_can_be_explained_and_forgotten(shelf, files):
    shelf.save("Lola", b"damaged")
    assert (names(shelf), shelf.read("Lola")) == ([], b"damaged")
    shelf.forget("Lola")
    assert files.names("rules") == []


def test_the_limits(shelf, monkeypatch):
    monkeypatch.setattr(shelves, "MOST_SAVED", 1)
    monkeypatch.setattr(shelves, "MOST_PUT_AWAY", 2)
    for version in range(5):
        shelf.save("Lola", b"Lola:%d" % version)
    with pytest.raises(TooLargeError, match="Forget one first"):
        shelf.save("Ben", b"Ben:1")
    _, oldest = shelf.put_away()
    shelf.bring_back(oldest.id)
    assert shelf.read("Lola") == b"Lola:2"
