// node run.mjs PACKAGES SCRIPT: runs a Python script under the Pyodide of the current folder.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";

const [packages, script] = process.argv.slice(2);
const { loadPyodide } = createRequire(resolve("package.json"))("pyodide");
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/packages", packages);
pyodide.runPython("import sys; sys.path.insert(0, '/packages')");
try {
  pyodide.runPython(readFileSync(script, "utf8"));
} catch (error) {
  console.error(String(error));
  process.exit(1);
}
