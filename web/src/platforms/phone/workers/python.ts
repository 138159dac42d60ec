// Types and helpers for working with Pyodide. Only scripts/build_app.py fetches its package, so
// the parts that are used are declared here.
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

export interface FileSystem {
  mkdirTree(path: string): void;
  writeFile(path: string, data: Uint8Array, options: { canOwn: boolean }): void;
}

export interface Pyodide {
  pyimport<Module>(name: string): Module;
  makeMemorySnapshot(): Uint8Array<ArrayBuffer>;
  FS: FileSystem;
}

/** This browser cannot compile the script or the WebAssembly. */
export class Unsupported extends Error {}

/** Copies a value's bytes out of Python's memory. */
export function bytesOf(value: PythonValue): Uint8Array<ArrayBuffer> {
  const view = value.getBuffer("u8");
  const copy = view.data.slice();
  view.release();
  return copy;
}

/** Imports a JavaScript module from the cached pieces. */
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

/** Unzips into a folder of Python's file system, and returns the files' paths. */
export function unpack(fileSystem: FileSystem, folder: string, zip: Uint8Array): string[] {
  const paths = [];
  for (const [name, data] of Object.entries(unzipSync(zip))) {
    const path = `${folder}/${name}`;
    fileSystem.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    fileSystem.writeFile(path, data, { canOwn: true });
    paths.push(path);
  }
  return paths;
}

/** Makes a zip's modules importable. The folder must be new: Python caches what a folder held. */
export function install(python: Pyodide, folder: string, zip: Uint8Array): void {
  unpack(python.FS, folder, zip);
  python.pyimport<{ path: { append(path: string): void } }>("sys").path.append(folder);
}
