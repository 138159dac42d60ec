// Loads the models into onnxruntime-web, and checks that this browser computes them correctly.
import { free } from "../../../lib/garbage-collection";
import type { Pieces } from "../engine/pieces";
import { withCappedMemory } from "./ios-workarounds";
import { importCached, Unsupported } from "./python";

// The parts of onnxruntime-web that are used.
export interface Tensor {
  dims: readonly number[];
  data: Float32Array;
}

interface Session {
  outputNames: readonly string[];
  run(inputs: Record<string, Tensor>): Promise<Record<string, Tensor>>;
}

interface Runtime {
  env: { wasm: { numThreads: number; wasmBinary?: Uint8Array } };
  Tensor: new (type: "float32", data: Float32Array, dims: readonly number[]) => Tensor;
  InferenceSession: { create(model: Uint8Array, options: object): Promise<Session> };
}

/** Small inputs for each model, and what they gave in the build. See web/runtime/self-test.mjs. */
interface SelfTest {
  /** Every input is this, repeated. */
  pattern: number[];
  models: Record<string, { inputs: Record<string, number[]>; expected: Sample[] }>;
}

/** An output's number, a place in it, and the value there. */
type Sample = [output: number, index: number, value: number];

// Every photo has another shape, so memory planned for one is wasted on the next.
const OPTIONS = { enableMemPattern: false, enableCpuMemArena: false };
const TOLERANCE = 0.01; // WebAssembly's arithmetic is exact, and a broken browser is far out

/** The models cannot run in this browser, or give wrong answers, as with SIMD on iOS 16.4. */
export class ModelsUnusable extends Error {}

export class Models {
  private readonly sessions = new Map<string, Session>();

  private constructor(private readonly runtime: Runtime) {}

  static async load(pieces: Pieces): Promise<Models> {
    try {
      const models = new Models(await importCached<Runtime>(pieces, "ort.mjs"));
      const test: SelfTest = JSON.parse(await (await pieces.read("self-test.json")).text());
      await withCappedMemory(() => models.createSessions(pieces, Object.keys(test.models)));
      await models.checkAnswers(test);
      return models;
    } catch (error) {
      const isTooOld = /CompileError|not supported/.test(String(error));
      throw isTooOld || error instanceof Unsupported ? new ModelsUnusable(String(error)) : error;
    }
  }

  private async createSessions(pieces: Pieces, names: string[]): Promise<void> {
    const { env, InferenceSession } = this.runtime;
    env.wasm.numThreads = 1; // more would need headers that a static host does not send
    const binary = await pieces.bytes("ort.wasm");
    env.wasm.wasmBinary = binary;
    for (const name of names) {
      const model = await pieces.bytes(`${name}.onnx`);
      this.sessions.set(name, await InferenceSession.create(model, OPTIONS));
      free(model);
    }
    free(binary); // the runtime would hold on to it for good
  }

  private async checkAnswers({ pattern, models }: SelfTest): Promise<void> {
    for (const [model, test] of Object.entries(models)) {
      const inputs: Record<string, Tensor> = {};
      for (const [name, dims] of Object.entries(test.inputs)) {
        const data = new Float32Array(dims.reduce((size, side) => size * side));
        inputs[name] = { dims, data: data.map((_, index) => pattern[index % pattern.length] ?? 0) };
      }
      const outputs = await this.run(model, inputs);
      for (const [output, index, value] of test.expected) {
        const difference = Math.abs((outputs[output]?.data[index] ?? Number.NaN) - value);
        const isRight = difference <= TOLERANCE * (1 + Math.abs(value));
        if (!isRight) throw new ModelsUnusable(`The ${model} model gave a wrong answer.`);
      }
    }
  }

  /** Returns the outputs in the model's own order. */
  async run(model: string, inputs: Record<string, Tensor>): Promise<(Tensor | undefined)[]> {
    const session = this.sessions.get(model);
    if (!session) throw new Error(`The model ${model} is not loaded.`);
    const tensors: Record<string, Tensor> = {};
    for (const [name, { data, dims }] of Object.entries(inputs)) {
      tensors[name] = new this.runtime.Tensor("float32", data, dims);
    }
    const outputs = await session.run(tensors);
    return session.outputNames.map((name) => outputs[name]);
  }
}
