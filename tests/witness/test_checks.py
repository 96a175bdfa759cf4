import subprocess
from pathlib import Path


def test_a_device_sees_through_a_house_that_signs_no_contradiction():
    script = Path(__file__).with_name("checks.mjs")
    run = subprocess.run(["node", "--no-warnings", script], capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stdout + run.stderr
