"""Check a study's tables as pandas, pyarrow and DuckDB see them."""

import sys
from pathlib import Path

import duckdb
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

TABLES = ["summary", "quantiles", "replicates", "correlations", "undefined"]


def check_formats(folder: Path, name: str) -> None:
    """The three files of a table hold the same values, of plain types."""
    table = pq.read_table(folder / f"{name}.parquet")
    assert table.num_rows > 0
    assert table.column_names[:4] == ["cell", "n", "p", "test"]
    assert table.schema.metadata[b"simstudy.seed"] == b"9007199254740993"
    assert table.schema.metadata[b"simstudy.design"] == (folder / "design.yaml").read_bytes()
    for column in table.columns:
        assert column.type in (pa.int64(), pa.float64(), pa.string(), pa.bool_())
        assert column.type != pa.float64() or not pc.any(pc.is_nan(column)).as_py()
    assert pa.ipc.open_file(folder / f"{name}.arrow").read_all().equals(table)
    frame = pd.read_parquet(folder / f"{name}.parquet")
    text = pd.read_csv(
        folder / f"{name}.csv", float_precision="round_trip", dtype=dict(frame.dtypes)
    )
    pd.testing.assert_frame_equal(text, frame, check_exact=True)


def check_summary(folder: Path) -> None:
    """DuckDB finds the summary and the quantiles again from the single replicates."""
    database = duckdb.connect()
    for name in TABLES:
        database.read_parquet(str(folder / f"{name}.parquet")).create_view(name)
    pairs = {
        "replicates": "count(*)",
        "undefined": "count(reason)",
        "power": "avg((p_value <= alpha)::double)",
        "mean": "avg(statistic)",
        "sd": "stddev_samp(statistic)",
        "z_mean": "avg(z)",
        "density": "avg(edges / (r.n * (r.n - 1) / 2))",
    }
    for column, again in pairs.items():
        found = database.sql(
            f"select any_value(s.{column}) as saved, {again} as again"
            " from summary s join replicates r using (cell, test) group by cell, test, alpha"
        ).df()
        assert len(found) == 24
        pd.testing.assert_series_equal(
            found.saved, found.again, check_names=False, rtol=1e-10, atol=1e-12
        )
    assert database.sql(
        "select count(*) from summary where power is null and undefined = 300"
    ).fetchall() == [(4,)]
    points = database.sql(
        "select any_value(empirical) as saved, quantile_cont(z, 0.37) as again"
        " from quantiles join replicates using (cell, test) where prob = 0.37 group by cell, test"
    ).df()
    assert len(points) == 10
    pd.testing.assert_series_equal(points.saved, points.again, check_names=False, rtol=1e-10)


if __name__ == "__main__":
    for table_name in TABLES:
        check_formats(Path(sys.argv[1]), table_name)
    check_summary(Path(sys.argv[1]))
