// Runs each model on small made-up inputs, and writes down a sample of its outputs. A phone
// repeats this before it reads a photo: see web/src/platforms/phone/workers/models.ts.
// Usage: node self-test.mjs FOLDER. It reads every .onnx file there, and writes self-test.json.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { env, InferenceSession, Tensor } from "onnxruntime-web";

const PATTERN = Array.from({ length: 101 }, (_, index) => ((index * index) % 101) / 100);
const SAMPLES_PER_OUTPUT = 32;

/** Picks a size for a side that the model leaves open. */
function sizeOf(side) {
  if (typeof side === "number") return side;
  return ["height", "width"].includes(side) ? 64 : 2;
}

async function testOf(file) {
  const session = await InferenceSession.create(readFileSync(file));
  const inputs = {};
  const tensors = {};
  for (const { name, shape } of session.inputMetadata) {
    inputs[name] = shape.map(sizeOf);
    const length = inputs[name].reduce((size, side) => size * side);
    const data = Float32Array.from({ length }, (_, index) => PATTERN[index % PATTERN.length]);
    tensors[name] = new Tensor("float32", data, inputs[name]);
  }
  const outputs = await session.run(tensors);
  const expected = [];
  for (const [output, name] of session.outputNames.entries()) {
    const { data } = outputs[name];
    const step = Math.ceil(data.length / SAMPLES_PER_OUTPUT);
    for (let index = 0; index < data.length; index += step) {
      if (Number.isFinite(data[index])) expected.push([output, index, data[index]]);
    }
  }
  if (expected.length === 0) throw new Error(`${file} gave no numbers to check.`);
  return { inputs, expected };
}

env.wasm.numThreads = 1;
const folder = process.argv[2];
const models = {};
for (const file of readdirSync(folder).sort()) {
  if (file.endsWith(".onnx")) models[file.replace(".onnx", "")] = await testOf(join(folder, file));
}
writeFileSync(join(folder, "self-test.json"), JSON.stringify({ pattern: PATTERN, models }));
