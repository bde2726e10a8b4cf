"""What the package takes, and what it refuses."""

import copy
import json
import pickle
import sys
import warnings
from pathlib import Path

import alignscope
import numpy as np
import pytest
from alignscope import AlignscopeWarning, Embeddings
from programs import ROOT, SAMPLE
from records import KINDS, TRUTH, WORDS, parquet, spark_vectors


def unaligned(x):
    return np.frombuffer(b" " + x.tobytes(), "f4", offset=1).reshape(x.shape)


@pytest.mark.parametrize(
    "form",
    [
        lambda x: x.astype("f2"),
        lambda x: x.astype("f8"),
        lambda x: x.astype(np.longdouble),
        lambda x: x.astype(">f4"),
        np.asfortranarray,
        lambda x: np.repeat(x, 2, axis=1)[:, ::2],
        lambda x: x[::-1].copy()[::-1],
        lambda x: np.broadcast_to(x, x.shape),
        unaligned,
        np.ndarray.tolist,
        np.ma.array,
        lambda x: x.astype(object),
        lambda x: np.fromiter(x, object),
    ],
)
def test_any_type_and_layout_gives_the_same_map(planted, form):
    x, y, pairs = planted
    x = x.astype("f2").astype("f4")
    expected = alignscope.fit(x, y, pairs, method="procrustes").transform(x)
    assert np.array_equal(alignscope.fit(form(x), y, pairs, method="procrustes").transform(form(x)), expected)


def test_tensors(planted, turn):
    torch = pytest.importorskip("torch")
    x, y, pairs = planted
    found = alignscope.fit(
        torch.tensor(x, requires_grad=True), torch.tensor(y).double(), torch.tensor(pairs), method="procrustes"
    )
    assert np.array_equal(found.transform(torch.tensor(x)), turn.transform(x))
    coarse = torch.tensor(x).bfloat16()
    assert np.array_equal(turn.transform(coarse), turn.transform(coarse.float()))
    assert np.shares_memory(Embeddings(torch.from_numpy(x)).vectors, x)
    with pytest.raises(TypeError, match="device meta"):
        turn.transform(torch.empty(2, 8, device="meta"))


def test_frames(planted, turn):
    pd = pytest.importorskip("pandas")
    x, y, pairs = planted
    names = [f"r{row}" for row in range(len(x))]
    listed = pd.DataFrame({"note": "same", "id": names, "size": 1.5, "embedding": list(y)})
    known = pd.DataFrame([(names[row], names[row]) for row, _ in pairs])
    found = alignscope.fit(pd.DataFrame(x, index=names), listed, known, method="procrustes")
    assert np.array_equal(found.transform(pd.DataFrame(x)), turn.transform(x))
    assert np.array_equal(turn.transform(listed["embedding"], reverse=True), turn.transform(y, reverse=True))
    assert list(Embeddings(listed).columns) == ["note", "size"]
    assert Embeddings(listed, label_column="note").labels[0] == "same"
    with pytest.warns(AlignscopeWarning, match='"count" are not taken'):
        assert np.array_equal(Embeddings(pd.DataFrame(x).assign(count=1)).vectors, x)
    assert np.array_equal(Embeddings(pd.DataFrame(x), vector_column="2:4").vectors, x[:, 2:5])

    frame, file = Embeddings(pd.read_csv(ROOT / "resources/cells/atac.csv")), alignscope.sample("cells").source
    assert frame.labels == file.labels and np.array_equal(frame.vectors, file.vectors)


def test_reading():
    Path("t.csv").write_text('word,id,n,v\na,007,1,"[1,2]"\nb,008,NA,\nc,009,2.5,"[3,4]"\n')
    rows = alignscope.read("t.csv")
    assert rows.labels == ["a", "b", "c"] and rows.columns["id"].tolist() == ["007", "008", "009"]
    np.testing.assert_array_equal(rows.columns["n"], [1, np.nan, 2.5])
    np.testing.assert_array_equal(rows, [[1, 2], [np.nan, np.nan], [3, 4]])
    assert alignscope.read(SAMPLE / "en.npy", max_rows=3).labels == ["the", "of", "to"]


def test_parquet():
    pa = pytest.importorskip("pyarrow")
    table = pa.table({"kind": ["x", "x", "y"], "id": [7, 8, 9], "vector": [[1.0, 2.0], None, [3.0, 4.0]]})
    pytest.importorskip("pyarrow.parquet").write_table(table, "t.parquet")
    rows = alignscope.read("t.parquet")
    assert rows.labels == ["7", "8", "9"] and list(rows.columns) == ["kind"]
    np.testing.assert_array_equal(rows, [[1, 2], [np.nan, np.nan], [3, 4]])


def test_frames_and_files_go_by_the_command_lines_rule():
    pa, pd = pytest.importorskip("pyarrow"), pytest.importorskip("pandas")
    lists, stray = TRUTH.tolist(), {"lat": np.linspace(1, 2, 20), "lon": np.linspace(3, 4, 20)}
    plain = {f"PC_{at + 1}": TRUTH[:, at] for at in range(8)}
    for columns in (
        {"v": lists, "token_ids": [[101, row] for row in range(20)]},
        stray | {"item": [{"model": "mini", "embedding": row} for row in lists]},
        stray | {"features": spark_vectors(TRUTH)},
        stray | {"v": [str(row) for row in lists]},
        {"v": pa.array(lists).cast(pa.list_(pa.decimal128(38, 18)))},
        plain | {"UMAP_1": stray["lat"], "UMAP_2": stray["lon"]},
    ):
        table = pa.table({"id": WORDS} | columns)
        Path("t.parquet").write_bytes(parquet({"id": WORDS} | columns))
        with warnings.catch_warnings(action="ignore", category=AlignscopeWarning):
            for rows in (alignscope.read("t.parquet"), Embeddings(table), Embeddings(pd.DataFrame(table.to_pydict()))):
                assert rows.labels == WORDS and np.array_equal(rows, TRUTH)
    with pytest.raises(ValueError, match='"vector" holds bytes.*vector_column'):
        Embeddings(pd.DataFrame(stray | {"vector": [row.tobytes() for row in TRUTH]}))


def test_what_arrow_declares():
    pa = pytest.importorskip("pyarrow")
    index = {"index_columns": [{"kind": "range", "name": "doc", "start": 5, "stop": 25, "step": 1}]}
    kinds = pa.array([None, *KINDS[1:]]).dictionary_encode()
    Path("t.parquet").write_bytes(parquet({"kind": kinds, "v": TRUTH.tolist()}, {"pandas": json.dumps(index)}))
    rows = alignscope.read("t.parquet", max_rows=3)
    assert rows.labels == ["5", "6", "7"] and rows.columns["kind"].tolist() == [None, *KINDS[1:3]]

    Path("shards").mkdir()
    for number, part in ((2, slice(7)), (10, slice(7, 20))):
        table = pa.table({"id": WORDS[part], "v": TRUTH[part].tolist()})
        with pa.ipc.new_stream(f"shards/data-{number}.arrow", table.schema) as writer:
            writer.write_table(table)
    rows = alignscope.read("shards")
    assert rows.labels == WORDS and np.array_equal(rows, TRUTH)


def test_polars():
    pl = pytest.importorskip("polars")
    for vectors in ({f"d{at}": TRUTH[:, at] for at in range(8)}, {"v": TRUTH}, {"v": TRUTH.tolist()}):
        rows = Embeddings(pl.DataFrame({"id": range(100, 120)} | vectors))
        assert rows.labels[0] == "100" and np.array_equal(rows, TRUTH)


def test_a_build_without_hdf5_says_what_to_do():
    Path("file").write_bytes(b"\x89HDF\r\n\x1a\n")
    with pytest.raises(ValueError, match="is HDF5.*h5py"):
        alignscope.read("file")


def test_parquet_takes_metadata_from_a_file_and_needs_no_pyarrow(monkeypatch):
    pytest.importorskip("pyarrow")
    Path("t.parquet").write_bytes(parquet({"id": WORDS, "v": TRUTH.tolist()}))
    Path("kinds.csv").write_text("id,kind\n" + "".join(f"{a},{b}\n" for a, b in zip(WORDS, KINDS, strict=True)))
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    assert alignscope.read("t.parquet", metadata="kinds.csv").columns["kind"].tolist() == KINDS


def test_labels_keep_bytes_that_are_not_utf8():
    Path("t.vec").write_bytes(b"3 2\ncaf\xe9 1 0\nb 0 1\nc 1 1\n")
    rows = alignscope.read("t.vec")
    with pytest.warns(AlignscopeWarning, match="not valid UTF-8"):
        found = alignscope.fit(rows, rows, identical=True, method="procrustes")
        assert alignscope.matches(found, rows, rows, rows.labels[0]).labels[0, 0] == "caf\udce9"


def test_output_rows_are_input_rows(planted):
    x, y, pairs = planted
    x[3], x[50, 2], y[7] = 0, np.nan, np.inf
    before, kept = x.copy(), np.setdiff1d(np.arange(300), [3, 7, 50])
    with pytest.warns(AlignscopeWarning) as caught:
        found = alignscope.fit(x, y, pairs, method="procrustes")
        mapped, best = found.transform(x), alignscope.matches(found, x, y)
        moved = alignscope.transfer(found, x, y, np.arange(300) % 7, neighbours=1)
        lonely, atlas = alignscope.unmatched(found, x, y), alignscope.layout(found, x, y)
        scores = alignscope.evaluate(found, x, y, [(row, row) for row in range(100)])
    assert caught[0].filename == __file__ and "source: 2 rows left out" in str(caught[0].message)
    assert found.pairs_used == 18 and (scores["p_at_1"], scores["coverage"]) == (1, 0.97)
    assert np.flatnonzero(~mapped.any(axis=1)).tolist() == [3, 50]
    assert (best.rows[kept, 0] == kept).all() and best.rows[3, 0] == -1 and np.isnan(best.confidences[50, 0])
    assert (moved.values[kept] == kept % 7).all() and moved.values[3] is None
    assert [np.flatnonzero(np.isnan(side)).tolist() for side in lonely] == [[3, 50], [7]]
    assert np.flatnonzero(np.isnan(atlas.source[:, 0])).tolist() == [3, 50] and atlas.target_regions[7] is None
    np.testing.assert_array_equal(x, before)


def test_row_numbers_are_places_even_among_labels(planted, turn):
    x, y, pairs = planted
    with pytest.warns(AlignscopeWarning, match="label of an earlier row"):
        found = alignscope.fit(x, y, np.array(pairs), method="procrustes", source_labels=[7] * 300)
    assert np.array_equal(found.transform(x), turn.transform(x))


def test_measurements_are_transferred_as_numbers(planted, turn):
    x, y, _ = planted
    sides = [Embeddings(side, columns={"size": x[:, 7]}) for side in (x, y)]
    moved = alignscope.transfer(turn, *sides, "size", neighbours=4)
    assert moved.values.dtype.kind == "f" and moved.accuracy is None
    assert moved.correlation == pytest.approx(np.corrcoef(moved.values, x[:, 7])[0, 1], abs=1e-4)


def test_few_rows_and_none(planted, turn):
    x, y, _ = planted
    assert turn.transform(x[:0]).shape == (0, 8)
    assert turn.transform(x[5]) == pytest.approx(turn.transform(x)[5], abs=1e-5)
    assert alignscope.matches(turn, x, y, []).rows.shape == (0, 1)
    assert alignscope.matches(turn, x[:1], y[:2], top=5).rows.shape == (1, 2)


def test_a_failed_map_warns_when_it_is_used():
    x, y = np.random.default_rng(0).normal(size=(2, 500, 30))
    found = alignscope.fit(x, y, [(row, row) for row in range(100)], method="procrustes")
    with pytest.warns(AlignscopeWarning, match="the fit that made this map failed"):
        found.transform(x)


def test_a_map_can_be_pickled(planted, turn):
    again = pickle.loads(pickle.dumps(turn))
    assert (again.reason, again.pairs_used) == (turn.reason, 20)
    assert np.array_equal(again.transform(planted[0]), turn.transform(planted[0]))


def test_a_copy_of_a_map_has_its_modes():
    corners = np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]])
    x, y = np.repeat(corners, 150, axis=0) + 0.1 * np.random.default_rng(0).normal(size=(2, 600, 2))
    found = alignscope.fit(x, y @ [[0.8, 0.6], [-0.6, 0.8]], row_order="arbitrary", features="different")
    assert found.modes > 1
    for again in (copy.copy(found), copy.deepcopy(found), pickle.loads(pickle.dumps(found))):
        for number in range(found.modes):
            assert np.array_equal(again.mode(number).transform(x), found.mode(number).transform(x))


def test_the_columns_of_a_frame_are_matched_by_name(planted):
    pd = pytest.importorskip("pandas")
    x, y, pairs = planted
    frame = pd.DataFrame(x, columns=list("abcdefgh"))
    found = alignscope.fit(frame, y, pairs, method="procrustes")
    found.save("map")
    shuffled = frame[list("dahbgcfe")]
    for one in (found, alignscope.load("map")):
        assert np.array_equal(one.transform(shuffled), found.transform(x))
        assert alignscope.evaluate(one, shuffled, y, pairs)["p_at_1"] == 1
        with pytest.raises(ValueError, match='lacks 1 column.*"a"'):
            one.transform(frame.rename(columns={"a": "z"}))


@pytest.mark.parametrize(
    ("kind", "message", "call"),
    [
        (TypeError, "not NoneType", lambda x, _: alignscope.fit(None, x)),
        (TypeError, "real numbers", lambda x, _: alignscope.fit(x * 1j, x)),
        (TypeError, "real numbers", lambda x, _: alignscope.fit([["a"]], x)),
        (TypeError, "Did you mean 'training_rows'", lambda x, _: alignscope.fit(x, x, training_row=5)),
        (TypeError, "rate must be a number", lambda x, _: alignscope.fit(x, x, rate=[1])),
        (TypeError, "not by 0.5", lambda x, _: alignscope.fit(x, x, [(0.5, 1)])),
        (TypeError, "callback must be", lambda x, _: alignscope.fit(x, x, callback=3)),
        (TypeError, "must be a Map", lambda x, _: alignscope.evaluate(x, x, x, [(0, 0)])),
        (ValueError, "differ in length", lambda x, _: alignscope.fit([[1, 2], [3]], x)),
        (ValueError, "its shape is", lambda x, _: alignscope.fit(x[0], x)),
        (ValueError, "its shape is", lambda x, _: alignscope.fit(x[:, :0], x)),
        (ValueError, "holds no vectors", lambda x, _: alignscope.fit(x[:0], x)),
        (ValueError, "one row is too few", lambda x, _: alignscope.fit(x[:1], x)),
        (ValueError, "no usable vectors", lambda x, _: alignscope.fit(x, x * np.nan)),
        (ValueError, "target has no row 300", lambda x, _: alignscope.fit(x, x, [(0, 300)])),
        (ValueError, "source has no row -1", lambda x, _: alignscope.fit(x, x, [(-1, 0)])),
        (ValueError, "no pair is in both", lambda x, _: alignscope.fit(x, x, [("a", "b")])),
        (ValueError, "one is 1", lambda x, _: alignscope.fit(x, x, (1, 2))),
        (ValueError, "no stage", lambda x, _: alignscope.fit(x, x, recipe={"stages": [{"stage": "x"}]})),
        (ValueError, "300 rows, but 1 labels", lambda x, _: Embeddings(x, ["a"])),
        (ValueError, "source side has 8", lambda x, turn: turn.transform(x[:, :3])),
        (ValueError, "shared must be one of", lambda x, turn: turn.transform(x, shared="both")),
        (ValueError, "target side has 8", lambda x, turn: alignscope.matches(turn, x, x[:, :3])),
        (ValueError, '"cat" is not in source', lambda x, turn: alignscope.matches(turn, x, x, "cat")),
        (ValueError, "no pair to score", lambda x, turn: alignscope.evaluate(turn, x, x, [])),
        (ValueError, "no column", lambda x, turn: alignscope.transfer(turn, x, x, "kind")),
        (ValueError, "300 rows, but 2 values", lambda x, turn: alignscope.transfer(turn, x, x, [1, 2])),
        (ValueError, "no column", lambda x, turn: alignscope.layout(turn, x, x, region_column="kind")),
        (ValueError, "mode must be", lambda _, turn: turn.mode(99)),
        (ValueError, "absent", lambda _, turn: turn.save("absent/map")),
        (ValueError, "null character", lambda _, turn: turn.save("a\0b")),
        (ValueError, "in one space", lambda x, _: alignscope.mmd(x, x[:, :3])),
        (ValueError, "absent.vec", lambda *_: alignscope.read("absent.vec")),
        (ValueError, "not an Alignscope map", lambda *_: alignscope.load(SAMPLE / "en.npy")),
    ],
)
@pytest.mark.filterwarnings("ignore:target. its rows do not look like")
def test_bad_input_is_refused(planted, turn, kind, message, call):
    with pytest.raises(kind, match=message):
        call(planted[0], turn)
