// Asking the engine, which is in the server or in this page's workers.

/** @import { Answer, Progress } from "./types.js" */
import { shared } from "./shared.js";
import { askWorker, endJob } from "./workers.js";

/** Milliseconds between the tries of a request that got no answer, and between polls of a job. */
export const RETRY = 1000;
export const POLL = 400;

/** The engine's own words, when it has heard a request and will not do it. */
export class Refusal extends Error {
  /**
   * @param {string} words
   * @param {number} status
   */
  constructor(words, status) {
    super(words);
    this.status = status;
  }
}

/** @type {(method: string, path: string, body: string | ArrayBuffer) => Promise<Answer>} */
async function askServer(method, path, body) {
  try {
    const response = await fetch(`api/${path}`, method === "GET" ? {} : { method, body });
    return { status: response.status, body: new Uint8Array(await response.arrayBuffer()) };
  } catch {
    throw new Error("The server does not answer. Is `urlab serve` still running?");
  }
}

/**
 * A server answers at once that a long job has begun. A worker reports progress and answers at its end.
 * @type {(method: string, path: string, body?: string | ArrayBuffer, progress?: Progress) => Promise<Uint8Array<ArrayBuffer>>}
 */
export async function request(method, path, body = "", progress) {
  const answer = await (shared ? askWorker(method, path, body, progress) : askServer(method, path, body));
  if (answer.status !== 200) throw new Refusal(new TextDecoder().decode(answer.body), answer.status);
  return answer.body;
}

/** @type {(bytes: Uint8Array) => any} */
export const parsed = (bytes) => JSON.parse(new TextDecoder().decode(bytes));

/**
 * An object is sent as JSON, and a record as it is.
 * @type {(path: string, body: object | string, progress?: Progress) => Promise<any>}
 */
export async function post(path, body, progress) {
  const isRecord = typeof body === "string" || body instanceof ArrayBuffer;
  return parsed(await request("POST", path, isRecord ? body : JSON.stringify(body), progress));
}

/** @type {(path: string, body: object) => Promise<unknown>} */
export async function cancel(path, body) {
  return shared ? endJob(path) : request("DELETE", path, JSON.stringify(body));
}
