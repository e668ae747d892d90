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
  if (!response.ok) throw new Error(await response.text());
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
export async function post(path, body) {
  const headers = { "Content-Type": "application/json" };
  return (await request(path, { method: "POST", headers, body: JSON.stringify(body) })).json();
}
