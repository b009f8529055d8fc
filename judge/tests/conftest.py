import pytest

pytest.register_assert_rewrite("support")

from support import Project  # noqa: E402


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


@pytest.fixture
def aplusb(project):
    """The manual's own example of a third problem."""
    project.follow_the_manual("aplusb")
    return project
