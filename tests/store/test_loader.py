import subprocess
import sys

import pytest

SCRIPT = """
import sys, pyoxigraph as ox
from wsmeta_rdf.store import loader
loader._FIRST_BYTES = loader._BATCH_BYTES = 100_000
store = ox.Store(*sys.argv[1:])
batches = loader.Loader(store)
for n in range(30_000):
    batches.add(f'{f"_:b{n}" if n // 5000 % 2 else f"<urn:{n}>"} <urn:p> "{n}" <urn:g> .\\n'.encode())
batches.wait()
print(len(store), next(store.quads_for_pattern(None, None, ox.Literal("5000"))).subject)
"""


@pytest.mark.parametrize("on_disk", [False, True])
def test_batches_with_and_without_blank_nodes_all_land_without_a_deadlock(tmp_path, on_disk):
    command = [sys.executable, "-c", SCRIPT, *[tmp_path / "store"] * on_disk]
    assert subprocess.run(command, capture_output=True, text=True, timeout=60).stdout == "30000 _:b5000\n"
