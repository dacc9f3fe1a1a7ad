"""Usage: unrecorded.py RECORDS NAMES. Fails with the names that no record has."""

import json
import sys
from pathlib import Path

records, names = (Path(path).read_text().splitlines() for path in sys.argv[1:])
recorded = {name for record in map(json.loads, records) for name in (record["name"], *record["aliases"])}
if missing := [name for name in names if name not in recorded]:
    sys.exit(f"no record of {', '.join(missing)}")
