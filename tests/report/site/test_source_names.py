from tests.project import BRIDGE, TUNNEL


def test_an_untitled_source_is_named_by_its_address_and_failing_that_by_its_file(project):
    project.essay("town", BRIDGE, TUNNEL)
    project.source("82b3a9", BRIDGE, url="https://www.archive.example/bridges/alder#history")
    project.source("tunnels", TUNNEL)
    project.build()
    page = project.page("town")
    assert ">archive.example/bridges/alder</a>" in page
    assert ">tunnels</a>" in page
