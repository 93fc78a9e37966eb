import shutil
import subprocess
import sys
from pathlib import Path

UV = shutil.which("uv") or Path(__file__).parents[2] / ".tools/bin/uv"  # where `scripts/setup.sh` puts its own


def install(source, site):
    """Installs a game's package into a folder, as a copy that a test may edit."""
    command = [UV, "pip", "install", "--python", sys.executable, "--no-deps", "--link-mode", "copy"]
    subprocess.run([*command, "--target", site, source], check=True, capture_output=True)
    return site
