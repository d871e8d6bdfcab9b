"""Rewrites the list of Neo4j's jars and their SHA-256 sums. Needs Maven.

python tools/pin_neo4j.py 5.26.30
"""

import hashlib
import subprocess
import sys
import tempfile
from pathlib import Path

PINS = Path(__file__).parents[1] / "graph/moot_graph/managed/jars.tsv"
POM = """<project><modelVersion>4.0.0</modelVersion>
<groupId>moot</groupId><artifactId>pins</artifactId><version>1</version>
<dependencies><dependency>
<groupId>org.neo4j</groupId><artifactId>neo4j</artifactId><version>{version}</version>
</dependency></dependencies></project>"""


def pin(jar: Path, repository: Path) -> str:
    *group, artifact, version, _ = jar.relative_to(repository).parts
    classifier = jar.stem.removeprefix(f"{artifact}-{version}").lstrip("-")
    digest = hashlib.sha256(jar.read_bytes()).hexdigest()
    fields = (".".join(group), artifact, version, classifier, str(jar.stat().st_size), digest)
    return "\t".join(fields) + "\n"


def main(version: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        repository = Path(folder) / "jars"
        (Path(folder) / "pom.xml").write_text(POM.format(version=version))
        options = ["-DincludeScope=runtime", "-Dmdep.useRepositoryLayout=true"]
        command = ["mvn", "-q", "dependency:copy-dependencies", f"-DoutputDirectory={repository}"]
        subprocess.run(command + options, cwd=folder, check=True)
        PINS.write_text("".join(pin(jar, repository) for jar in sorted(repository.rglob("*.jar"))))


if __name__ == "__main__":
    main(sys.argv[1])
