// Runs compiling.py in Pyodide. Each line of input names a function and counts its arguments,
// which are files in the scratch folder, as the result is.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

const [modules, scratch] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(modules, "pyodide", "pyodide.mjs")).href);
const python = await loadPyodide({ stdout: console.error, env: { PYTHONNODEBUGRANGES: "1" } });
python.runPython(readFileSync(new URL("compiling.py", import.meta.url), "utf8"));

for await (const line of createInterface({ input: process.stdin })) {
  const [name, count] = JSON.parse(line);
  const paths = Array.from({ length: count }, (_, number) => {
    const path = `/tmp/${Math.random()}.zip`;
    python.FS.writeFile(path, new Uint8Array(readFileSync(join(scratch, String(number)))));
    return path;
  });
  writeFileSync(
    join(scratch, "result"),
    python.globals
      .get(name)(...paths)
      .toJs(),
  );
  console.log("done");
}
