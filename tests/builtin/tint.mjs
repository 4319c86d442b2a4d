// Reads one WGSL call a line, such as `max(f16, abstract-int)`, and prints Tint's type for it.
// $FLOATTY_WEBGPU is a directory in which `npm install webgpu` was run.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const entry = `${process.env.FLOATTY_WEBGPU}/node_modules/webgpu/index.js`;
const { create } = await import(pathToFileURL(entry));
const gpu = create(["backend=null"]);
const adapter = await gpu.requestAdapter();
const device = await adapter.requestDevice({ requiredFeatures: ["shader-f16", "subgroups"] });

// A constant call is evaluated, so its arguments must be in the function's domain. Each row has
// the first argument's value as a float and as an integer, and the step to the next argument's.
const attempts = [[0.5, 1, 1], [1.5, 0, 1], [0.5, 1, 0]];

function constant(type, position, [float, integer, step]) {
  const scalar = type.includes("float")
    ? (float + step * position).toFixed(1)
    : `${integer + step * position}`;
  const [, shape, columns, rows] = type.match(/^(vec\d|mat(\d)x(\d))/) ?? [];
  const count = columns ? columns * rows : 1;
  return shape ? `${shape}(${Array(count).fill(scalar)})` : scalar;
}

async function ask(call) {
  const [, name, list] = call.match(/^(.*)\((.*)\)$/);
  const types = list ? list.split(", ") : [];
  const isConstant = (type) => type.includes("abstract");
  const parameters = types.flatMap((type, i) => (isConstant(type) ? [] : [`a${i}: ${type}`]));
  for (const attempt of attempts) {
    const value = (type, i) => (isConstant(type) ? constant(type, i, attempt) : `a${i}`);
    const values = types.map(value);
    // Dereferencing the result makes Tint name its type, without making it concrete.
    const code = `enable f16; enable subgroups; fn f(${parameters}) { _ = *${name}(${values}); }`;
    device.pushErrorScope("validation");
    const { messages } = await device.createShaderModule({ code }).getCompilationInfo();
    await device.popErrorScope();
    const { message } = messages.find(({ type }) => type === "error");
    const result = message.match(/cannot dereference expression of type '(.*)'/);
    if (result) return result[1];
    if (/no matching call|must be a const-expression|requires a const-expression/.test(message)) {
      return "refused";
    }
    if (attempt === attempts.at(-1)) throw new Error(`${call}: ${message}`);
  }
}

const answers = [];
for (const call of readFileSync(0, "utf8").trim().split("\n")) {
  answers.push(`${call} => ${await ask(call)}\n`);
}
// The device would keep the process alive.
process.stdout.write(answers.join(""), () => process.exit(0));
