// Starts Pyodide from the cached pieces. Pyodide is fetched only by scripts/build_app.py, so the
// little of it that is used has its types here.
import { unzipSync } from "fflate";
import type { Pieces } from "../engine/pieces";

/** A view of Python's own memory. It is good only until Python next runs. */
interface View<Data> {
  data: Data;
  shape: number[];
  release(): void;
}

/** Bytes, or a contiguous numpy array. */
export interface PythonValue {
  getBuffer(type: "u8"): View<Uint8Array<ArrayBuffer>>;
  getBuffer(type: "f32"): View<Float32Array<ArrayBuffer>>;
  destroy(): void;
}

export interface Pyodide {
  pyimport<Module>(name: string): Module;
  FS: {
    mkdirTree(path: string): void;
    writeFile(path: string, data: Uint8Array, options: { canOwn: boolean }): void;
  };
}

export class Unsupported extends Error {}

export function bytesOf(value: PythonValue): Uint8Array<ArrayBuffer> {
  const view = value.getBuffer("u8");
  const copy = view.data.slice();
  view.release();
  return copy;
}

export async function importCached<Module>(pieces: Pieces, file: string): Promise<Module> {
  const address = URL.createObjectURL(await pieces.read(file, "text/javascript"));
  try {
    return await import(/* @vite-ignore */ address);
  } catch (error) {
    throw error instanceof SyntaxError ? new Unsupported(error.message) : error;
  } finally {
    URL.revokeObjectURL(address);
  }
}

/** Each zip gets a folder of its own, since Python remembers what a folder held. */
export function install(python: Pyodide, folder: string, zip: Uint8Array): void {
  for (const [name, data] of Object.entries(unzipSync(zip))) {
    const path = `${folder}/${name}`;
    python.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    python.FS.writeFile(path, data, { canOwn: true });
  }
  python.pyimport<{ path: { append(path: string): void } }>("sys").path.append(folder);
}

/** When its WebAssembly cannot start, Pyodide only logs a warning, and then waits for ever. */
function failureToStart(): Promise<never> {
  const instantiate = WebAssembly.instantiateStreaming;
  return new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = (source, imports) => {
      WebAssembly.instantiateStreaming = instantiate;
      const started = instantiate(source, imports);
      started.catch((error) => {
        reject(error instanceof WebAssembly.CompileError ? new Unsupported(error.message) : error);
      });
      return started;
    };
  });
}

export async function startPython(pieces: Pieces): Promise<Pyodide> {
  const [loader, runtime, wasm, lock, standardLibrary, libraries, companion] = await Promise.all([
    importCached<{ loadPyodide(options: object): Promise<Pyodide> }>(pieces, "pyodide.mjs"),
    importCached<{ default: unknown }>(pieces, "pyodide.asm.mjs"),
    pieces.read("pyodide.asm.wasm", "application/wasm"),
    pieces.read("pyodide-lock.json"),
    pieces.read("python_stdlib.zip"),
    pieces.bytes("libraries.zip"),
    pieces.bytes("companion.zip"),
  ]);
  // Pyodide fetches these two itself. Nothing else in this worker can reach the network.
  const files = new Map([
    [`${pieces.folder}pyodide.asm.wasm`, wasm],
    [`${pieces.folder}python_stdlib.zip`, standardLibrary],
  ]);
  self.fetch = async (address) => {
    const file = files.get(String(address));
    files.delete(String(address));
    return file ? new Response(file) : Response.error();
  };
  const python = await Promise.race([
    failureToStart(),
    loader.loadPyodide({
      indexURL: pieces.folder,
      createPyodideModule: runtime.default,
      lockFileContents: await lock.text(),
    }),
  ]);
  install(python, "/libraries", libraries);
  install(python, "/app", companion);
  return python;
}
