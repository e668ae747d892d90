// The engine of a shared page. Each kind of long job has a worker of its own, so that it holds up no
// other and can be ended. web/worker.js is the other end.

/** @import { Answer, Progress } from "./types.js" */
import { part } from "./dom.js";
import { shared } from "./shared.js";

const LONG_JOBS = ["advice", "comparison", "drafts", "figures", "print"];

/** @type {Map<string, { worker: Worker, stop: () => void }>} */
const lanes = new Map();
/** The last request of each lane, which the next one waits for. @type {Map<string, Promise<unknown>>} */
const queues = new Map();
/** @type {Promise<WebAssembly.Module> | undefined} */
let engine;

const laneOf = (/** @type {string} */ path) => (LONG_JOBS.includes(path) ? path : "table");

/** The engine is written in base 85, five letters for four bytes, with the letters from `(` on but for `<`. */
async function compile() {
  const text = part("engine").textContent ?? "";
  const words = new DataView(new ArrayBuffer((text.length / 5) * 4));
  for (let start = 0; start < text.length; start += 5) {
    let word = 0;
    for (let place = start; place < start + 5; place++) {
      const letter = text.charCodeAt(place);
      word = word * 85 + letter - (letter > 60 ? 41 : 40);
    }
    words.setUint32((start / 5) * 4, word);
  }
  const packed = words.buffer.slice(0, Number(part("engine").dataset.bytes));
  const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}

/** @param {WebAssembly.Module} module */
function newLane(module) {
  const script = new Blob([part("worker").textContent ?? ""], { type: "text/javascript" });
  const worker = new Worker(URL.createObjectURL(script));
  worker.postMessage({ module, variants: JSON.stringify(shared?.variants) });
  return { worker, stop() {} };
}

/** Ends the job that this kind of request is at. Its answer is a refusal. @param {string} path */
export function endJob(path) {
  const lane = lanes.get(laneOf(path));
  lanes.delete(laneOf(path));
  lane?.worker.terminate();
  lane?.stop();
}

/** @type {(path: string, request: Uint8Array, progress?: Progress) => Promise<Answer>} */
async function ask(path, request, progress) {
  const module = await (engine ??= compile());
  const lane = lanes.get(laneOf(path)) ?? newLane(module);
  lanes.set(laneOf(path), lane);
  return new Promise((answer) => {
    lane.stop = () => answer({ status: 499, body: new TextEncoder().encode("That was cancelled.") });
    /** @type {(status: number, body: Uint8Array<ArrayBuffer>) => void} */
    const finish = (status, body) => {
      answer({ status, body });
      // The engine cannot go on after a crash, as when memory runs out.
      if (status >= 500) endJob(path);
    };
    lane.worker.onmessage = ({ data }) => ("progress" in data ? progress?.(data.progress) : finish(data.status, data.body));
    lane.worker.onerror = ({ message }) => finish(500, new TextEncoder().encode(`The engine stopped: ${message}`));
    lane.worker.postMessage({ request });
  });
}

/** @type {(method: string, path: string, body: BlobPart, progress?: Progress) => Promise<Answer>} */
export function askWorker(method, path, body, progress) {
  const request = new Blob([`${method} /api/${path}\n`, body]).arrayBuffer();
  const turn = Promise.all([request, queues.get(laneOf(path))]);
  const answer = turn.then(([bytes]) => ask(path, new Uint8Array(bytes), progress));
  queues.set(laneOf(path), answer.catch(() => {}));
  return answer;
}
