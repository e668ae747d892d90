// Links that carry a variant or a game in their fragment, which no server sees.

import { find, input } from "./dom.js";

/** @type {(bytes: BlobPart, stream: CompressionStream | DecompressionStream) => Promise<ArrayBuffer>} */
const piped = (bytes, stream) => new Response(new Blob([bytes]).stream().pipeThrough(stream)).arrayBuffer();

/** @type {(kind: "variant" | "game", text: string) => Promise<void>} */
export async function offerLink(kind, text) {
  const packed = new Uint8Array(await piped(text, new CompressionStream("deflate")));
  const code = btoa(Array.from(packed, (byte) => String.fromCharCode(byte)).join(""));
  input("link-text").value = `${location.href.split("#")[0]}#${kind}=${code.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
  find("link", HTMLDialogElement).showModal();
  input("link-text").select();
}

/**
 * What the address carries, which is then taken out of it.
 * @returns {Promise<{ kind: string, text: string } | null>}
 */
export async function takeLink() {
  const [, kind, code] = /^#(variant|game)=(.*)$/.exec(location.hash) ?? [];
  if (!kind) return null;
  history.replaceState(null, "", "#play");
  try {
    const packed = Uint8Array.from(atob(code.replaceAll("-", "+").replaceAll("_", "/")), (letter) => letter.charCodeAt(0));
    return { kind, text: new TextDecoder().decode(await piped(packed, new DecompressionStream("deflate"))) };
  } catch {
    throw new Error("The link is damaged or cut short. Ask for it again, and copy all of it.");
  }
}
