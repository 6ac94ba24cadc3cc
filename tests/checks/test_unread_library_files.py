from tests.project import BRIDGE


def test_the_first_files_in_formats_that_are_not_read_are_named(project):
    project.essay("bridges", BRIDGE)
    project.source("town", BRIDGE)
    for name in "abcde":
        project.write(f"data/library/{name}.doc", "")
    assert "left out a.doc, b.doc, c.doc and 2 more." in project.verify().err
