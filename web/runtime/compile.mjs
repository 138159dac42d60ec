// Compiles every .py file under a folder to the bytecode of Pyodide's Python, in place.
// Usage: node compile.mjs FOLDER. A phone that had to compile them would start three times slower.
import { loadPyodide } from "pyodide";

const python = await loadPyodide();
python.mountNodeFS("/sources", process.argv[2]);
python.runPython(`
import py_compile
from pathlib import Path

for source in Path("/sources").rglob("*.py"):
    py_compile.compile(
        source,
        cfile=source.with_suffix(".pyc"),
        dfile=str(source.relative_to("/sources")),
        doraise=True,
        invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
    )
    source.unlink()
`);
