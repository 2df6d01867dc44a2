"""Usage: PROJECT FIT_COUNT OUTPUT. Writes the median seconds of the later half of the fits."""

import statistics
import sys
import timeit
from pathlib import Path

project, fit_count, output = sys.argv[1:]
sys.path.insert(0, f"{project}/clients/python/src")

import bdmrf
import pandas as pd

data = pd.read_csv("table.csv")
seconds = timeit.repeat(lambda: bdmrf.fit(data, quiet=True), number=1, repeat=int(fit_count))
Path(output).write_text(str(statistics.median(seconds[len(seconds) // 2 :])))
