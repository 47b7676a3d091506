// Starts Python in a worker, from the two compressed files that the site was built with.

import { DOWNLOAD_BYTES, LOCK, PYODIDE } from "./built.js";

const runtime = (name) => new URL(PYODIDE + name, import.meta.url).href;

/** A download has failed. Any other error at the start means that the browser lacks something. */
export class DownloadError extends Error {}

/** Gives a Python module, by its name. `onProgress` is told what share has been downloaded. */
export async function startPython(moduleName, onProgress = () => {}) {
  let received = 0;
  const count = (bytes) => onProgress((received += bytes) / DOWNLOAD_BYTES);
  const [wasm, library, { loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    download(runtime("wasm.bin"), count),
    download(new URL("python.bin", import.meta.url), count),
    import(runtime("pyodide.js")).catch(blameDownload),
    import(runtime("pyodide.asm.js")).catch(blameDownload),
  ]);

  // Pyodide fetches these two by name. From here on, this worker can fetch nothing else.
  const files = { [runtime("pyodide.asm.wasm")]: wasm, [runtime("python_stdlib.zip")]: library };
  self.fetch = async (url) => new Response(files[url], { headers: { "Content-Type": "application/wasm" } });
  const options = { indexURL: runtime(""), lockFileContents: LOCK, createPyodideModule };
  // Pyodide only logs WebAssembly that the browser cannot compile, and then waits for ever.
  const instantiate = WebAssembly.instantiateStreaming;
  const failure = new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = (...parts) => instantiate(...parts).catch(reject);
  });
  const pyodide = await Promise.race([loadPyodide(options), failure]);
  return pyodide.pyimport(moduleName);
}

/** The unpacked bytes of a file. Its checksum shows whether it has come whole. */
async function download(url, count) {
  const counter = new TransformStream({
    transform(chunk, output) {
      count(chunk.length);
      output.enqueue(chunk);
    },
  });
  const unpacker = new DecompressionStream("gzip");
  try {
    const { body } = await fetch(url);
    return await new Response(body.pipeThrough(counter).pipeThrough(unpacker)).arrayBuffer();
  } catch (error) {
    throw new DownloadError(error.message);
  }
}

function blameDownload(error) {
  throw error instanceof SyntaxError ? error : new DownloadError(error.message);
}
