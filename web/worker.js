// A worker of the shared page. It hands each request to the engine, whose side is src/lib.rs.

/** @typedef {{ memory: WebAssembly.Memory, reserve: (length: number) => number, start: () => void, respond: () => void }} Engine */

/** @type {Engine} */
let engine;

/** @type {(start: number, length: number) => Uint8Array} */
const view = (start, length) => new Uint8Array(engine.memory.buffer, start >>> 0, length >>> 0);

/** @param {Uint8Array} bytes */
function hand(bytes) {
  const start = engine.reserve(bytes.length);
  view(start, bytes.length).set(bytes);
}

const host = {
  random: () => crypto.getRandomValues(new Uint32Array(1))[0],
  /** @type {(start: number, length: number) => void} */
  progress: (start, length) => postMessage({ progress: new TextDecoder().decode(view(start, length)) }),
  /** @type {(status: number, start: number, length: number) => void} */
  answer: (status, start, length) => postMessage({ status, body: view(start, length).slice() }),
};

/** plotters leaves a few imports for a browser's canvas, which nothing calls. @param {WebAssembly.Module} module */
function importsOf(module) {
  /** @type {WebAssembly.Imports} */
  const imports = {};
  for (const { module: group, name } of WebAssembly.Module.imports(module)) {
    (imports[group] ??= {})[name] = () => {
      throw new Error(`${name} is not supplied`);
    };
  }
  return { ...imports, host };
}

onmessage = ({ data: { module, variants, request } }) => {
  if (module) {
    engine = /** @type {Engine} */ (new WebAssembly.Instance(module, importsOf(module)).exports);
    hand(new TextEncoder().encode(variants));
    engine.start();
  } else {
    hand(request);
    engine.respond();
  }
};
