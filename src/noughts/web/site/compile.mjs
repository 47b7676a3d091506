// Run by Node.js in a folder that holds Pyodide: turns sources.zip into compiled.zip.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { argv } from "node:process";
import { pathToFileURL } from "node:url";

const folder = argv[2];
const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.mjs")));
const pyodide = await loadPyodide({ indexURL: folder });

pyodide.FS.writeFile("sources.zip", readFileSync(join(folder, "sources.zip")));
pyodide.runPython(`
import importlib.util, marshal, zipfile

header = importlib.util.MAGIC_NUMBER + bytes(12)  # no flags, and no source to compare with
with zipfile.ZipFile("sources.zip") as sources, zipfile.ZipFile("compiled.zip", "w") as compiled:
    for path in sources.namelist():
        code = compile(sources.read(path), path, "exec", dont_inherit=True, optimize=2)
        compiled.writestr(zipfile.ZipInfo(path + "c"), header + marshal.dumps(code))
`);
writeFileSync(join(folder, "compiled.zip"), pyodide.FS.readFile("compiled.zip"));
