"""Runs in ASReview's environment: opens each file through its web application, and exports the project again.

The arguments are a title whose label to change to relevant, and the files. Prints the labels that it read from each.
"""

import io
import json
import os
import sys
from pathlib import Path

title, *files = sys.argv[1:]
os.environ["ASREVIEW_PATH"] = str(Path(files[0]).with_name("projects"))

import asreview  # noqa: E402
from asreview.webapp.app import create_app  # noqa: E402

web, labels = create_app(AUTHENTICATION=False, TESTING=True).test_client(), {}


def answered(response):
    assert response.status_code < 300, response.text
    return response


def export(url, path):
    for format in {path.suffix[1:], "csv"}:
        asked = {"format": format, "collections": ["relevant", "not_seen", "irrelevant"]}
        Path(f"{path}.{format}").write_bytes(answered(web.get(f"{url}/export_dataset", query_string=asked)).data)
    Path(f"{path}.asreview").write_bytes(answered(web.get(f"{url}/export_project")).data)


for path in map(Path, files):
    form = {"mode": "oracle", "file": (io.BytesIO(path.read_bytes()), path.name)}
    project_id = answered(web.post("/api/projects/create", data=form)).json["id"]
    url, database = f"/api/projects/{project_id}", asreview.Project(path.with_name("projects") / project_id).db
    records = database.input.get_df()
    # It exports unseen records only once a model has ranked them.
    database.add_last_ranking(records["record_id"].values, None, "max", None, None)
    labels[path.name] = dict(
        zip(records["title"], json.loads(records["included"].to_json(orient="values")), strict=True)
    )
    export(url, path)
    [row] = records["record_id"][records["title"] == title]
    answered(web.put(f"{url}/record/{row}", data={"record_id": row, "label": 1}))
    export(url, path.with_stem("changed"))
print(json.dumps(labels))
