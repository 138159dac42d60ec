// Runs the models and opens photos, for companion/phone/vision_bridge.py.
import { type Decoded, decode, type Header, readHeader } from "../../../lib/decode-photo";
import type { Pieces } from "../engine/pieces";
import { Models, type Tensor } from "./models";
import { Picture, toJpeg } from "./picture";
import type { PythonValue } from "./python";

type Inputs = { toJs(options: { depth: number }): [string, PythonValue][] };

export class VisionBridge {
  private models: Promise<Models> | undefined;
  private loadError: unknown;
  private offered: Decoded | undefined;

  constructor(private readonly pieces: Pieces) {}

  /** Loads the models, once. */
  loadModels(): Promise<Models> {
    this.models ??= Models.load(this.pieces);
    return this.models;
  }

  /** Returns why `run` could not load the models, once. */
  takeLoadError(): unknown {
    const error = this.loadError;
    this.loadError = undefined;
    return error;
  }

  async run(model: string, inputs: Inputs): Promise<(Tensor | undefined)[]> {
    const tensors: Record<string, Tensor> = {};
    for (const [name, array] of inputs.toJs({ depth: 2 })) {
      const view = array.getBuffer("f32");
      tensors[name] = { data: view.data.slice(), dims: view.shape };
      view.release();
      array.destroy();
    }
    const models = await this.loadModels().catch((error) => {
      this.loadError = error;
      throw error;
    });
    return models.run(model, tensors);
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
