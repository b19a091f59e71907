"""Everything else is in setup.cfg. This puts configs/ in the built package."""

from pathlib import Path

from setuptools import setup
from setuptools.command.build_py import build_py


class BuildWithProject(build_py):
    def run(self) -> None:
        super().run()
        project = Path(self.build_lib, "spacy_tgif", "project")
        self.copy_tree("configs", str(project / "configs"))


setup(cmdclass={"build_py": BuildWithProject})
