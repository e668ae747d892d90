/** The server's own words, when it has heard a request and will not do it. */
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

/**
 * Throws the server's own words if it refuses.
 * @param {string} path
 * @param {RequestInit} [options]
 */
export async function request(path, options) {
  const response = await fetch(`api/${path}`, options).catch(() => {
    throw new Error("The server does not answer. Is `urlab serve` still running?");
  });
  if (response.status === 413) throw new Error("That is larger than the limit of 1 MiB.");
  if (!response.ok) throw new Refusal(await response.text(), response.status);
  return response;
}

/** @param {string} path */
export async function get(path) {
  return (await request(path)).json();
}

/**
 * @param {string} path
 * @param {object} body
 */
export function submit(path, body) {
  const headers = { "Content-Type": "application/json" };
  return request(path, { method: "POST", headers, body: JSON.stringify(body) });
}

/**
 * @param {string} path
 * @param {object} body
 */
export async function post(path, body) {
  return (await submit(path, body)).json();
}
