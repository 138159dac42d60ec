// Runs the models and opens photos, for companion/phone/vision_bridge.py.
import { type Decoded, decode, type Header, readHeader } from "../../../lib/decode-photo";
import type { Pieces } from "../engine/chunks";
import { Picture, toJpeg } from "./picture";
import { importKept, type PythonValue, Unsupported } from "./python";

// As much of onnxruntime-web as is used.
interface Tensor {
  dims: readonly number[];
  data: Float32Array;
}

interface Session {
  outputNames: readonly string[];
  run(inputs: Record<string, Tensor>): Promise<Record<string, Tensor>>;
}

interface Runtime {
  env: { wasm: { numThreads: number; wasmBinary?: Uint8Array } };
  Tensor: new (type: "float32", data: Float32Array, dims: number[]) => Tensor;
  InferenceSession: { create(model: Uint8Array, options: object): Promise<Session> };
}

type Inputs = { toJs(options: { depth: number }): [string, PythonValue][] };

// Every photo has another shape, so memory planned for one is wasted on the next.
const OPTIONS = { enableMemPattern: false, enableCpuMemArena: false };

export class VisionBridge {
  private runtime: Runtime | undefined;
  private readonly sessions = new Map<string, Session>();
  private offered: Decoded | undefined;

  constructor(private readonly pieces: Pieces) {}

  async load(): Promise<void> {
    const runtime = await importKept<Runtime>(this.pieces, "ort.mjs");
    runtime.env.wasm.numThreads = 1; // more would need headers that a static host does not send
    runtime.env.wasm.wasmBinary = await this.pieces.bytes("ort.wasm");
    for (const file of Object.keys(this.pieces.engine.photos)) {
      if (!file.endsWith(".onnx")) continue;
      const model = await this.pieces.bytes(file);
      const session = await runtime.InferenceSession.create(model, OPTIONS).catch((error) => {
        throw /CompileError|not supported/.test(String(error)) ? new Unsupported(error) : error;
      });
      this.sessions.set(file.replace(".onnx", ""), session);
    }
    runtime.env.wasm.wasmBinary = undefined;
    this.runtime = runtime;
  }

  async run(model: string, inputs: Inputs): Promise<(Tensor | undefined)[]> {
    const session = this.sessions.get(model);
    if (!session || !this.runtime) throw new Error(`The model ${model} is not loaded.`);
    const tensors: Record<string, Tensor> = {};
    for (const [name, array] of inputs.toJs({ depth: 2 })) {
      const view = array.getBuffer("f32");
      tensors[name] = new this.runtime.Tensor("float32", view.data.slice(), view.shape);
      view.release();
      array.destroy();
    }
    const outputs = await session.run(tensors);
    return session.outputNames.map((name) => outputs[name]);
  }

  /** Holds the page's decoding of the current call's attachment. Undefined frees it. */
  offer(decoded: Decoded | undefined): void {
    this.offered?.bitmap.close();
    this.offered = decoded;
  }

  readHeader(data: PythonValue): Header | undefined {
    const view = data.getBuffer("u8");
    try {
      return readHeader(view.data);
    } finally {
      view.release();
    }
  }

  /** The page's decoding of the attachment, if there is one and it has enough pixels. */
  takeOffered(longSide: number): Picture | undefined {
    const { offered } = this;
    if (!offered) return undefined;
    const needed = Math.min(longSide, Math.max(offered.width, offered.height));
    if (Math.max(offered.bitmap.width, offered.bitmap.height) < needed) return undefined;
    this.offered = undefined;
    return new Picture(offered);
  }

  async open(data: PythonValue, longSide: number): Promise<Picture | undefined> {
    const view = data.getBuffer("u8");
    const file = new Blob([view.data]);
    view.release();
    const decoded = await decode(file, longSide);
    return decoded && new Picture(decoded);
  }

  toJpeg(pixels: PythonValue): Promise<Uint8Array> {
    return toJpeg(pixels);
  }
}
