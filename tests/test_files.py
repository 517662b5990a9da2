import pytest

from helpers import on_posix, write
from smellwise import SmellwiseError
from smellwise.files import write_file


def test_a_write_that_fails_halfway_leaves_the_old_file_and_nothing_else(tmp_path):
    def pieces():
        yield b"new"
        raise OSError(28, "No space left on device")

    file = write(tmp_path / "kept" / "a.json", "old")
    with pytest.raises(SmellwiseError, match=r"a\.json: No space left"):
        write_file(file, pieces())
    assert [each.read_bytes() for each in file.parent.iterdir()] == [b"old"]


@on_posix
def test_a_link_inside_the_project_and_the_files_mode_are_kept(tmp_path):
    file, link = write(tmp_path / "config" / "a.json", "old"), tmp_path / "a.json"
    file.chmod(0o640)
    link.symlink_to(file)
    write_file(link, b"new", root=tmp_path)
    assert (link.is_symlink(), file.read_bytes(), file.stat().st_mode & 0o777) == (True, b"new", 0o640)
