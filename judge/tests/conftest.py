import pytest

pytest.register_assert_rewrite("support")

from support import PROBLEMS, SHIPPED, Project  # noqa: E402


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


@pytest.fixture(scope="session")
def as_shipped(tmp_path_factory):
    """Both problems whole, with no file of the user's. Tests share it, so none may change it."""
    project = Project(tmp_path_factory.mktemp("shipped"))
    project.copy(*SHIPPED, *(f"main_{problem}.py" for problem in PROBLEMS))
    return project


@pytest.fixture
def aplusb(project):
    """The manual's own example of a third problem."""
    project.follow_the_manual("aplusb")
    return project
