// Starts Pyodide from the cached pieces: from a snapshot if there is one, and otherwise afresh.
import { free } from "../../../lib/garbage-collection";
import type { Pieces } from "../engine/pieces";
import { type FileSystem, importCached, type Pyodide, Unsupported, unpack } from "./python";
import { readSnapshot, type Snapshot, writeSnapshot } from "./snapshot";

/** The parts of Emscripten's module that are used. It is also the settings that create it. */
interface Emscripten {
  FS: FileSystem;
  HEAP8: Int8Array;
  wasmTable: WebAssembly.Table;
  /** Moves the end of the memory in use, and returns where it was. */
  _sbrk(bytes: number): number;
  loadDynamicLibrary(path: string, flags: object, scope: object): unknown;
  onRuntimeInitialized?(): void;
}

interface Files {
  loadPyodide(options: object): Promise<Pyodide>;
  createModule(settings: Emscripten): Promise<Emscripten>;
  wasm: Blob;
  standardLibrary: Blob;
  lock: string;
  libraries: Uint8Array;
  companion: Uint8Array;
}

interface Started {
  python: Pyodide;
  module: Emscripten;
  layout: string;
}

async function readFiles(pieces: Pieces): Promise<Files> {
  const [loader, runtime, wasm, standardLibrary, lock, libraries, companion] = await Promise.all([
    importCached<Pick<Files, "loadPyodide">>(pieces, "pyodide.mjs"),
    importCached<{ default: Files["createModule"] }>(pieces, "pyodide.asm.mjs"),
    pieces.read("pyodide.asm.wasm", "application/wasm"),
    pieces.read("python_stdlib.zip"),
    pieces.read("pyodide-lock.json").then((file) => file.text()),
    pieces.bytes("libraries.zip"),
    pieces.bytes("companion.zip"),
  ]);
  const [loadPyodide, createModule] = [loader.loadPyodide, runtime.default];
  return { loadPyodide, createModule, wasm, standardLibrary, lock, libraries, companion };
}

/** Answers Pyodide's two fetches from memory. Nothing else in this worker can reach the network. */
function replaceFetch(folder: string, files: Files): void {
  const byAddress = new Map([
    [`${folder}pyodide.asm.wasm`, files.wasm],
    [`${folder}python_stdlib.zip`, files.standardLibrary],
  ]);
  self.fetch = async (address) => {
    const file = byAddress.get(String(address));
    byAddress.delete(String(address));
    return file ? new Response(file) : Response.error();
  };
}

/** Rejects if Pyodide's WebAssembly cannot start. Pyodide itself only logs that, and then hangs. */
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

/**
 * Unpacks the Python files, loads the compiled libraries among them, and returns their layout.
 * A snapshot holds pointers into those libraries. Loading them before Python itself has started
 * puts them at the same addresses every time.
 */
function installFiles(module: Emscripten, files: Files): string {
  const paths = [
    ...unpack(module.FS, "/libraries", files.libraries),
    ...unpack(module.FS, "/app", files.companion),
  ];
  for (const path of paths.filter((each) => each.endsWith(".so"))) {
    module.loadDynamicLibrary(path, { global: false, nodelete: true }, {});
  }
  return `${module._sbrk(0)} ${module.wasmTable.length}`;
}

async function load(folder: string, files: Files, snapshot?: Snapshot): Promise<Started> {
  let module!: Emscripten;
  let layout = "";
  async function createPyodideModule(settings: Emscripten): Promise<Emscripten> {
    settings.onRuntimeInitialized = () => {
      layout = installFiles(settings, files);
    };
    module = await files.createModule(settings);
    if (snapshot) {
      if (snapshot.layout !== layout) throw new Error("The snapshot has another layout.");
      module._sbrk(snapshot.bytes.length - module._sbrk(0)); // makes room for it
    }
    return module;
  }

  replaceFetch(folder, files);
  const python = await Promise.race([
    failureToStart(),
    files.loadPyodide({
      indexURL: folder,
      createPyodideModule,
      lockFileContents: files.lock,
      env: { PYTHONPATH: "/libraries:/app" },
      // These two are experimental in Pyodide, so check them when its version changes.
      _makeSnapshot: !snapshot,
      _loadSnapshot: snapshot?.bytes,
    }),
  ]);
  python.pyimport<{ prepare(): void }>("companion.phone.entry_point").prepare();
  return { python, module, layout };
}

async function saveSnapshot(pieces: Pieces, { python, module, layout }: Started): Promise<void> {
  const whole = python.makeMemorySnapshot();
  const unused = module.HEAP8.length - module._sbrk(0);
  await writeSnapshot(pieces, { bytes: whole.subarray(0, whole.length - unused), layout });
  free(whole);
}

export async function startPython(
  pieces: Pieces,
  mayUseSnapshot: boolean,
): Promise<{ python: Pyodide; fromSnapshot: boolean }> {
  const reading = mayUseSnapshot ? readSnapshot(pieces).catch(() => undefined) : undefined;
  const [files, snapshot] = await Promise.all([readFiles(pieces), reading]);
  if (snapshot) {
    try {
      const { python } = await load(pieces.folder, files, snapshot);
      return { python, fromSnapshot: true };
    } catch (error) {
      console.warn(`Python starts afresh, because its snapshot failed: ${error}`);
    } finally {
      free(snapshot.bytes);
    }
  }
  const started = await load(pieces.folder, files);
  saveSnapshot(pieces, started).catch((error) => console.warn(`No snapshot was saved: ${error}`));
  return { python: started.python, fromSnapshot: false };
}
