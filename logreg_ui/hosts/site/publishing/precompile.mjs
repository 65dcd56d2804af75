// Runs precompile.py in Pyodide, since only the site's own Python can write its bytecode.
// The working folder holds Pyodide's files, that script and job.zip, and gets done.zip.
import { readFileSync, writeFileSync } from "node:fs";
import process from "node:process";
import { pathToFileURL } from "node:url";

// Without the columns that tracebacks underline, bytecode is a sixth smaller.
const env = { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" };

try {
  const { loadPyodide } = await import(pathToFileURL("pyodide.mjs").href);
  const pyodide = await loadPyodide({ indexURL: process.cwd(), env });
  pyodide.FS.writeFile("job.zip", readFileSync("job.zip"));
  pyodide.runPython(readFileSync("precompile.py", "utf8"));
  writeFileSync("done.zip", pyodide.FS.readFile("done.zip"));
} catch (error) {
  process.stderr.write(`${error.message}\n`);
  process.exitCode = 1;
}
