import bz2
import gzip
import textwrap
import unicodedata
from collections import Counter

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import w2vlib as w2v
from w2vlib.text import numbering, text_files


def documents(corpus):
    return [[corpus.vocabulary.words[w] for w in ids] for ids in corpus.documents()]


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("Isn't it good?", "is n't it good"),
        ("Is n't it good ?", "is n't it good"),
        ("ISN’T it GOOD", "is n't it good"),
        ("the film's 'best' _scene_", "the film 's best scene"),
        ("the film 's o'clock", "the film 's o'clock"),
        ("can't cannot", "ca n't can not"),
        ("cafe\u0301 café", "café café"),
        ("नमस्ते दुनिया", "नमस्ते दुनिया"),
        ("مَرْحَبًا Мир", "مَرْحَبًا мир"),
        ("won\xadder\xadful ﬁrst İyi ｗｉｄｅ", "wonderful first iyi wide"),
        ("3.14 and 1,000; not 1,2 or 3. 4", "3.14 and 1000 not 1 2 or 3 4"),
        ("a\x85b\xa0c 😀 ❤️", "a b c"),
    ],
)
def test_tokenize(text, tokens):
    assert w2v.tokenize(text) == tokens.split()


@given(st.text("abntsI'’ 10é\u0301\u0307Σ\n\xa0\x1c\ud800.,;:!?\"()-*/", max_size=40))
@example("ΟΔΟΣ:Α I\u0307yi 1,000, 3.14. CANNOT")
def test_a_corpus_has_the_tokens_of_tokenize(text):
    text = f"first second {text}"
    assert documents(w2v.Corpus.from_texts([text], 1)) == [w2v.tokenize(text)]


@given(st.lists(st.lists(st.sampled_from("abcdefgh"), max_size=9), max_size=8), st.integers(1, 3), st.integers(1, 9))
def test_rare_words_go_and_documents_stay_apart(texts, min_count, block):
    texts = [*texts, ["x", "y"] * 3]
    counts = Counter(word for text in texts for word in text)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(numbering, "BLOCK", block)
        corpus = w2v.Corpus.from_texts(texts, min_count)
    expected = [[word for word in text if counts[word] >= min_count] for text in texts]
    assert documents(corpus) == [text for text in expected if text]
    assert list(zip(corpus.vocabulary.words, corpus.vocabulary.counts)) == [
        (word, n) for word, n in counts.most_common() if n >= min_count
    ]


@given(st.lists(st.integers(0, 5), max_size=12), st.integers(1, 4))
def test_pairs_are_symmetric_and_complete(ids, m):
    pairs = w2v.pairs(ids, m)
    assert Counter(pairs) == Counter((o, c) for c, o in pairs)
    assert len(pairs) == sum(2 * max(0, len(ids) - gap) for gap in range(1, m + 1))


def test_strings_and_tokens_both_give_words():
    for texts in (["the cat sat"], [["the", "cat", "sat"]], "the cat sat", ["the", "cat", "sat"]):
        assert w2v.Corpus.from_texts(texts, 1).vocabulary.words == ["the", "cat", "sat"]
    assert w2v.pairs("the cat", 1) == [("the", "cat"), ("cat", "the")]


def test_one_hot_selects_rows(toy):
    V = np.random.default_rng(0).normal(size=(len(toy.vocabulary), 3))
    assert np.array_equal(toy.vocabulary.one_hot(["cat", "dog"]) @ V, V[toy.vocabulary.ids("cat dog")])


@pytest.mark.parametrize(
    ("texts", "options", "message"),
    [
        ([], {}, "corpus is empty"),
        (["", " ?! "], {}, "corpus is empty"),
        (["a a a b"], {"min_count": 3}, r"min_count=3 leaves 1 of the 2 .*4 tokens.*occurs 3 times"),
        (["a b"], {"min_count": 0}, "min_count must be"),
        (["a b", float("nan")], {}, "Document 2 gave nan"),
        ([[1, 2]], {}, "Tokens must be strings"),
        (["a b"], {"tokenizer": str.lower}, "not a list of tokens"),
        (["我们都喜欢看这部电影。他们不喜欢看那部电影"], {"min_count": 1}, "no spaces.*tokenizer="),
    ],
)
def test_bad_corpus(texts, options, message):
    with pytest.raises((ValueError, TypeError), match=message):
        w2v.Corpus.from_texts(texts, **options)


TEXT = "The café isn’t naïve.\nA second line, déjà vu\n"
CLEAN = [["the", "café", "is", "n't", "naïve"], ["a", "second", "line", "déjà", "vu"]]


@pytest.mark.parametrize(
    "content",
    [
        *(TEXT.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252")),
        *(TEXT.replace("\n", end).encode() for end in ("\r\n", "\r", "\n\n\n", " \t\n")),
        unicodedata.normalize("NFD", TEXT).encode(),
        TEXT.strip().replace(" ", "\x85").encode(),
    ],
)
@pytest.mark.parametrize("name", ["a.txt", "a.txt.GZ"])
def test_files_as_people_save_them(tmp_path, content, name):
    (tmp_path / name).write_bytes(gzip.compress(content) if name.endswith("GZ") else content)
    assert documents(w2v.Corpus.from_file(tmp_path / name, 1)) == CLEAN


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
@pytest.mark.parametrize("piece", range(9, 22))
def test_long_files_and_lines_are_cut_between_words(tmp_path, monkeypatch, encoding, piece):
    monkeypatch.setattr(text_files, "PIECE", piece)
    (tmp_path / "a.txt").write_bytes((TEXT * 5).encode(encoding))
    assert documents(w2v.Corpus.from_file(tmp_path / "a.txt", 1)) == CLEAN * 5


def test_folder(tmp_path):
    for name, text in {"b.TXT": "c d", "a.txt": "a b", "sub/c.md": "e f", ".git/x.txt": "no", "x.png": "no"}.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    assert documents(w2v.Corpus.from_file(tmp_path, 1)) == [["a", "b"], ["c", "d"], ["e", "f"]]


def test_own_tokenizer(tmp_path):
    (tmp_path / "a.txt").write_text("电影好\n不好\n", encoding="utf-8")
    assert documents(w2v.Corpus.from_file(tmp_path / "a.txt", 1, list)) == [list("电影好"), list("不好")]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.gz", b"plain", "a.gz is not a whole gzip"),
        ("a.gz", gzip.compress(b"one two " * 99, mtime=0)[:-9], "a.gz is not a whole gzip"),
        ("a.docx", b"PK\x03\x04\0\0" + bytes(range(256)), "a.docx is a Word document"),
        ("a.txt", "one two".encode("utf-16-le"), "a.txt is binary data.*encoding='utf-16-le'"),
        ("a.txt", b'{"text": "it\\u2019s"}\n{"text": "b"}', "is JSON or JSON lines"),
        ("a.json", b'[\n  "one two",\n  "three"]', "is JSON"),
        ("a.txt", b"{\\rtf1\\ansi hello}", "is RTF"),
        ("a.txt", b"\xef\xbb\xbf<!DOCTYPE html><p>hello", "is HTML"),
        ("a.pdf", b"%PDF-1.7\n", "is a PDF"),
        ("a.zip", b"PK\x03\x04\0\0", "is a zip archive"),
        ("a.txt", gzip.compress(b"one", mtime=0), "compressed with gzip. End its name in .gz"),
        ("a.txt.bz2", b"BZh9 broken", "not a whole bz2"),
    ],
)
def test_unreadable_file(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(ValueError, match=message):
        w2v.Corpus.from_file(tmp_path / name, 1)


def test_nothing_to_read(tmp_path):
    with pytest.raises(FileNotFoundError, match="nowhere"):
        w2v.Corpus.from_file(tmp_path / "nowhere")
    with pytest.raises(ValueError, match="holds no .txt"):
        w2v.Corpus.from_file(tmp_path)


def test_every_word_of_one_enormous_line_is_trained(tmp_path):
    (tmp_path / "a.txt").write_text(" ".join(f"w{t // 100}" for t in range(1_000_000)))
    corpus = w2v.Corpus.from_file(tmp_path / "a.txt")
    assert (len(corpus), len(corpus.ends)) == (1_000_000, 1)
    before, after = (model.V.copy() for model in w2v.train_epochs(corpus, w2v.Settings(dim=4, epochs=1)))
    assert (before != after).any(axis=1).all()


def test_a_folder_is_read_whole_and_names_what_it_leaves_out(tmp_path):
    (tmp_path / "a.txt").write_text("a b")
    (tmp_path / "b.txt.bz2").write_bytes(bz2.compress(b"c d"))
    (tmp_path / "chapter3").write_text("e f")
    (tmp_path / "notes.docx").write_bytes(b"PK\x03\x04")
    for name in ("vectors.txt", "vectors.bin.gz"):
        w2v.WordVectors("a b", np.eye(2)).save(tmp_path / name)
    corpus = w2v.Corpus.from_file(tmp_path, 1)
    assert documents(corpus) == [["a", "b"], ["c", "d"], ["e", "f"]]
    assert all(
        part in repr(corpus) for part in ("3 of the folder's 6", "notes.docx", "vectors.txt (a file of word vec")
    )


@given(st.integers(0, 9999), st.integers(50, 100), st.sampled_from(["\n", "\r\n"]), st.integers(2, 9))
def test_a_wrapped_book_is_the_unwrapped_book(folder, seed, width, end, size):
    rng = np.random.default_rng(seed)
    words = "I a the sea, isn't well-made “Oh!” extraordinarily whale ship's said. harbour captain".split()
    book = ["CHAPTER I", *(" ".join(rng.choice(words, rng.integers(40, 150))) for _ in range(size)), "“No.”"]
    (folder / "a.txt").write_text("\n\n".join(textwrap.fill(p, width) for p in book), "utf-8", newline=end)
    corpus = w2v.Corpus.from_file(folder / "a.txt", 1)
    assert documents(corpus) == documents(w2v.Corpus.from_texts(book, 1)) and "is wrapped" in repr(corpus)


@pytest.mark.parametrize(
    "lines",
    [
        [f"Sentence number {n} has just about the same length as all the others." if n % 9 else "" for n in range(99)],
        [f"sentence number {n} has just about the same length as all the others" for n in range(99)],
        w2v.datasets.sample("toy.txt").read_text().splitlines(),
    ],
)
def test_a_sentence_on_each_line_stays_so(tmp_path, lines):
    (tmp_path / "a.txt").write_text("\n".join(lines))
    assert documents(w2v.Corpus.from_file(tmp_path / "a.txt", 1)) == documents(w2v.Corpus.from_texts(lines, 1))


def test_marks_and_spaces_are_never_tokens(tmp_path):
    (tmp_path / "a.txt").write_text("\ufeff电 影\u3000好\n\ufeff好", encoding="utf-8")
    for corpus in (
        w2v.Corpus.from_file(tmp_path / "a.txt", 1, list),
        w2v.Corpus.from_texts("\ufeff电 影好好", 1, list),
    ):
        assert corpus.vocabulary.words == ["好", "电", "影"]
