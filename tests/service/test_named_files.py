import pytest

from companion.errors import InputError, NotFoundError, TooLargeError
from companion.service import named_files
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
def store(files):
    return NamedFileStore(files, "rules", ".toml", name_in)


def names(store):
    return [file.name for file in store.listed()]


def test_files_are_named_as_the_first_release_named_them(store, files):
    store.save("Lola's rules", b"Lola's rules:1")
    store.save("../..", b"../..:1")
    assert files.names("rules") == ["rules/0cfd1c96cb.toml", "rules/lola-s-rules-fb3573e55f.toml"]
    assert store.read("LOLA'S RULES") == b"Lola's rules:1"
    assert store.read("Ben") is None


def test_a_file_copied_in_under_another_file_name_is_used_replaced_and_forgotten(store, files):
    files.write("rules/from Ben (1).TOML", b"Ben:1")
    assert (names(store), store.read("ben")) == (["Ben"], b"Ben:1")
    store.save("Ben", b"Ben:2")
    assert (len(files.names("rules")), store.read("Ben")) == (1, b"Ben:2")
    files.write("rules/Ben - Copy.toml", b"Ben:3")
    assert [file.data for file in store.listed()] == [store.read("Ben")] == [b"Ben:2"]
    store.forget("Ben")
    assert (names(store), store.read("Ben"), len(store.put_away())) == ([], None, 3)


def test_a_name_edited_inside_a_file_survives_a_save_under_the_old_name(store, files):
    store.save("Lola", b"Lola:1")
    files.write(files.names("rules")[0], b"Cora:1")
    assert store.read("Lola") is None
    store.save("Lola", b"Lola:2")
    assert (store.read("Lola"), store.read("Cora")) == (b"Lola:2", b"Cora:1")


def test_what_is_replaced_or_forgotten_can_be_brought_back(store):
    store.save("Lola", b"Lola:1")
    store.save("Lola", b"Lola:1")
    store.save("Lola", b"Lola:2")
    store.save("Lola", b"Lola:3", keep_earlier=False)
    store.forget("Lola")
    forgotten, replaced = store.put_away()
    assert (forgotten.why, replaced.why) == ("forgotten", "replaced")
    assert store.bring_back(forgotten.id) == "Lola"
    assert store.read("Lola") == b"Lola:3"
    store.bring_back(replaced.id)
    assert store.read("Lola") == b"Lola:1"
    assert [one.why for one in store.put_away()] == ["replaced"]
    for gone in (replaced.id, "../../host-key"):
        with pytest.raises(NotFoundError):
            store.bring_back(gone)


def test_a_damaged_file_is_not_listed_but_can_be_explained_and_forgotten(store, files):
    store.save("Lola", b"damaged")
    assert (names(store), store.read("Lola")) == ([], b"damaged")
    store.forget("Lola")
    assert files.names("rules") == []


def test_the_limits(store, monkeypatch):
    monkeypatch.setattr(named_files, "MOST_SAVED", 1)
    monkeypatch.setattr(named_files, "MOST_PUT_AWAY", 2)
    for version in range(5):
        store.save("Lola", b"Lola:%d" % version)
    with pytest.raises(TooLargeError, match="Forget one first"):
        store.save("Ben", b"Ben:1")
    _, oldest = store.put_away()
    store.bring_back(oldest.id)
    assert store.read("Lola") == b"Lola:2"
