import gzip
import struct

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

import w2vlib as w2v
from w2vlib.vectors import vector_files

NAMES = ["v.txt", "v.vec.gz", "v.bin", "v.bin.gz"]
SMALL = w2v.WordVectors(["cast", "né", "1984"], [[0.5, -1], [2e-7, 3], [4, 5]])
word = st.text(st.characters(codec="utf-8", exclude_characters=" \t\n\r\v\f"), min_size=1, max_size=5)


@st.composite
def any_vectors(draw):
    words = draw(st.lists(word, min_size=1, max_size=5, unique=True))
    numbers = st.floats(width=32, allow_nan=False, allow_infinity=False)
    return w2v.WordVectors(words, draw(arrays(np.float32, (len(words), draw(st.integers(1, 4))), elements=numbers)))


def assert_equal(a, b):
    assert a.words == b.words and np.array_equal(a.matrix, b.matrix)


def load(folder, content, name="v.txt", **options):
    (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return w2v.WordVectors.load(folder / name, **options)


def test_neighbours_and_analogies_match_gensim(gensim, vectors):
    theirs = gensim.models.KeyedVectors(100)
    theirs.add_vectors(vectors.words, vectors.matrix)
    for query in vectors.words[::3000]:
        assert dict(vectors.most_similar(query)) == pytest.approx(dict(theirs.most_similar(query)), abs=1e-5)
        expected = dict(theirs.most_similar(["king", query], ["man"], topn=5))
        assert dict(vectors.analogy("man", "king", query)) == pytest.approx(expected, abs=1e-5)


def test_edges():
    vectors = w2v.WordVectors(["a", "b", "zero"], [[1, 0], [1, 1], [0, 0]])
    assert vectors.most_similar("a", 99) == [("b", pytest.approx(0.5**0.5)), ("zero", 0)]
    vectors["a"][0] = 7
    assert vectors["a"][0] == 1 and "a" in vectors and "c" not in vectors


@pytest.mark.parametrize(("typed", "meant"), [("dreadfol", "dreadful"), ("Awful", "awful")])
def test_unknown_word(vectors, typed, meant):
    with pytest.raises(KeyError, match=f"^'{typed}' is not in the vocabulary. Did you mean '{meant}'"):
        vectors.most_similar(typed)


@pytest.mark.parametrize(
    ("words", "matrix", "message"),
    [(["a"], [[1], [2]], "one row each"), (["a", "a"], [[1], [2]], "'a' is listed twice"), (["a"], [[np.nan]], "NaN")],
)
def test_bad_vectors(words, matrix, message):
    with pytest.raises(ValueError, match=message):
        w2v.WordVectors(words, matrix)


@given(any_vectors(), st.sampled_from(NAMES))
def test_round_trip(folder, vectors, name):
    vectors.save(folder / name)
    assert_equal(w2v.WordVectors.load(folder / name), vectors)


@pytest.mark.parametrize("name", NAMES)
def test_gensim_both_ways(gensim, tmp_path, name):
    ours = w2v.WordVectors([f"wö{i}" for i in range(3000)], np.random.default_rng(0).normal(size=(3000, 100)))
    ours.save(tmp_path / name)
    theirs = gensim.models.KeyedVectors.load_word2vec_format(tmp_path / name, binary="bin" in name)
    assert_equal(w2v.WordVectors(theirs.index_to_key, theirs.vectors), ours)
    theirs.save_word2vec_format(str(tmp_path / name), binary="bin" in name)
    assert_equal(w2v.WordVectors.load(tmp_path / name), ours)
    assert w2v.WordVectors.load(tmp_path / name, limit=2).words == ours.words[:2]


ROWS = "cast 0.5 -1\nné 2e-7 3\n1984 4 5\n"


@pytest.mark.parametrize("header", ["", "3 2\n"])
@pytest.mark.parametrize(
    "vary",
    [
        lambda text: text.replace("\n", " \n"),
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace(" ", "\t"),
        lambda text: text.replace(" ", "  "),
        lambda text: "\n" + text.replace("\n", "\n\n"),
        lambda text: "\ufeff" + text.strip(),
    ],
)
def test_text_variations(tmp_path, header, vary):
    assert_equal(load(tmp_path, vary(header + ROWS)), SMALL)


@pytest.mark.parametrize("words", [["1066", "NaN", "'", '"', "#", "\xa0", "None", "\x85"], ["at home", "- - -", "a"]])
def test_awkward_words_stay_text(tmp_path, words):
    assert load(tmp_path, "".join(f"{word} 1.5 2\n" for word in words)).words == words


@pytest.mark.parametrize("end", [b"", b"\n"])
def test_binary_with_and_without_newlines(tmp_path, end):
    records = (word.encode() + b" " + struct.pack("<2f", *SMALL[word]) + end for word in SMALL)
    assert_equal(load(tmp_path, b"3 2\n" + b"".join(records), "V.BIN"), SMALL)


@pytest.mark.parametrize(
    ("content", "name", "message"),
    [
        ("4 2\n" + ROWS, "v.vec", "line 1: the header promises 4 words, but the file holds 3"),
        ("2 2\n" + ROWS, "v.vec", "promises 2 words, but the file holds 3"),
        (ROWS + "short 1\n", "v.txt", "line 4: expected a word and 2 numbers"),
        (ROWS + "long 1 2 3\n", "v.txt", "line 4: expected a word and 2 numbers"),
        (ROWS + "comma 1,5 2\n", "v.txt", "line 4"),
        (ROWS + "bad nan 2\n", "v.txt", "line 4.*NaN"),
        (ROWS + "huge 1e99 2\n", "v.txt", "line 4.*infinity"),
        (ROWS.encode("cp1252"), "v.txt", "line 2.*UTF-8"),
        ("", "v.txt", "empty"),
        (ROWS.replace("\n", "\r"), "v.txt", "line 1.*carriage return"),
        ("just some prose\n", "v.txt", "line 1"),
        (b"1 1\na \0\0\x80?", "v.txt", "name ending in .bin"),
        ("2 2\ncast 0.25 1.5\nplot 0.75 2.5\n", "v.bin", "text"),
        (b"\x80\x04\x95\r pickle", "v.model", "gensim .model"),
        (b"PK\x03\x04\r\0", "v.zip", "zip archive"),
        (b"cast \0\0\x80?", "v.bin", "no word2vec header"),
        ("1\t0\t0\n0\t0.5\t0\n", "vectors.tsv", "no words"),
        ("1.0e+00 2.5e-01\n3.0e+00 4.0e+00\n", "v.txt", "no words"),
        ("1 2\nfilm 0.1 0.2 0.3\n", "v.txt", "line 2: expected a word and 2 numbers"),
        ("1000000000 300\n", "v.bin", "1,000,000,000 words.*over the limit"),
        ("1000000000 1\n", "v.txt", "over the limit"),
        (gzip.compress(ROWS.encode(), mtime=0)[:-4], "v.gz", "not a whole gzip"),
    ],
)
def test_damaged(tmp_path, content, name, message):
    with pytest.raises(ValueError, match=f"{name}.*{message}"):
        load(tmp_path, content, name)


@given(st.sampled_from(NAMES), st.data())
def test_a_truncated_file_is_an_error_or_whole(folder, name, data):
    SMALL.save(folder / name)
    content = (folder / name).read_bytes()
    with pytest.raises(ValueError, match=f"{name}.*(line|word|gzip)"):
        load(folder, content[: data.draw(st.integers(4, len(content) - 2))], name)


@given(st.sampled_from(NAMES), st.integers(0, 999), st.binary(max_size=3))
def test_any_damage_gives_sound_vectors_or_names_the_file(folder, name, at, junk):
    SMALL.save(folder / name)
    content = (folder / name).read_bytes()
    at %= len(content)
    try:
        assert np.isfinite(load(folder, content[:at] + junk + content[at + 1 :], name).matrix).all()
    except ValueError as error:
        assert name in str(error)


def test_a_repeated_word_is_reported(tmp_path):
    with pytest.warns(UserWarning, match="'cast'"):
        assert_equal(load(tmp_path, ROWS + "cast 9 9\n"), SMALL)


@pytest.mark.parametrize("word", ["new york", "a\tb", "a\nb", ""])
def test_unwritable_word_is_refused_before_writing(tmp_path, word):
    with pytest.raises(ValueError, match="Cannot save"):
        w2v.WordVectors(["fine", word], np.eye(2)).save(tmp_path / "v.txt")
    assert not list(tmp_path.iterdir())


def test_a_failed_save_keeps_the_old_file(tmp_path, monkeypatch):
    def fail(*_):
        yield b"1 2\n"
        raise KeyboardInterrupt

    SMALL.save(tmp_path / "v.txt")
    monkeypatch.setattr(vector_files, "as_text", fail)
    with pytest.raises(KeyboardInterrupt):
        SMALL.save(tmp_path / "v.txt")
    assert [path.name for path in tmp_path.iterdir()] == ["v.txt"]
    assert_equal(w2v.WordVectors.load(tmp_path / "v.txt"), SMALL)


def test_projector(tmp_path):
    SMALL.save_projector(tmp_path / "new")
    assert (tmp_path / "new/metadata.tsv").read_text(encoding="utf-8") == "cast\nné\n1984\n"
    assert np.array_equal(np.loadtxt(tmp_path / "new/vectors.tsv", np.float32, delimiter="\t"), SMALL.matrix)


@pytest.mark.parametrize("name", ["v.txt", "v.bin"])
def test_words_as_other_tools_write_them(gensim, tmp_path, name):
    words = ["a", "", "\ufeffthe", "é" * 500, *(["route 66"] if name == "v.txt" else [])]
    theirs = gensim.models.KeyedVectors(2)
    theirs.add_vectors(words, np.arange(2 * len(words)).reshape(-1, 2))
    theirs.save_word2vec_format(tmp_path / name, binary=name == "v.bin")
    assert_equal(w2v.WordVectors.load(tmp_path / name), w2v.WordVectors(words, theirs.vectors))
    cut = (tmp_path / name).read_bytes().replace("é ".encode(), b"\xc3 ")
    assert load(tmp_path, cut, name).words[3] == "é" * 499 + "\ufffd"


def test_a_number_in_the_first_word_of_a_file_with_no_header(tmp_path):
    assert load(tmp_path, "route 66 0.5 1.5\n1999 2.5 3.5\n").words == ["route 66", "1999"]


@given(
    st.lists(st.text(max_size=4), min_size=1, max_size=4, unique=True),
    st.sampled_from([*NAMES, "v.txt.bz2", "v.bin.xz"]),
)
def test_whatever_save_accepts_load_returns(folder, words, name):
    vectors = w2v.WordVectors(words, np.eye(len(words)))
    try:
        vectors.save(folder / name)
    except ValueError as error:
        assert "Cannot save" in str(error) and any(not word or set(word) & set(" \t\n\r\v\f") for word in words)
    else:
        assert_equal(w2v.WordVectors.load(folder / name), vectors)


@pytest.mark.parametrize("name", ["v.bin", "v.txt"])
def test_vectors_of_several_blocks_are_saved_whole(tmp_path, name):
    vectors = w2v.WordVectors([f"é{n}" for n in range(500)], np.random.default_rng(0).normal(size=(500, 300)))
    vectors.save(tmp_path / name)
    again = w2v.WordVectors.load(tmp_path / name)
    assert again.words == vectors.words and np.array_equal(again.matrix, vectors.matrix)
