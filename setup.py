"""Everything else is in setup.cfg. This puts project.yml and configs/ in the built package."""

from pathlib import Path

from setuptools import setup
from setuptools.command.build_py import build_py


class BuildWithProject(build_py):
    def run(self) -> None:
        super().run()
        project = Path(self.build_lib, "spacy_tgif", "project")
        self.copy_tree("configs", str(project / "configs"))
        self.copy_file("project.yml", str(project))


setup(cmdclass={"build_py": BuildWithProject})
