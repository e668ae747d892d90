// Puts the page, its scripts, its styles and the engine into one file. web/build runs this.
// Arguments: the bundled script, the engine, and the checksum of the sources.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";

const [scriptPath, enginePath, sources] = process.argv.slice(2);
const text = (/** @type {string} */ path) => readFileSync(path, "utf8");
const allowed = (/** @type {string} */ code) => `'sha256-${createHash("sha256").update(code).digest("base64")}'`;

/** A module without its custom sections, which only tools read. @param {Buffer} module */
function withoutNotes(module) {
  const HEADER = 8;
  const kept = [module.subarray(0, HEADER)];
  for (let start = HEADER; start < module.length; ) {
    // A section is its kind, its length in groups of seven bits, and its content.
    let [end, length, shift] = [start + 1, 0, 0];
    for (let more = true; more; shift += 7) {
      length += (module[end] & 127) << shift;
      more = module[end++] > 127;
    }
    if (module[start] !== 0) kept.push(module.subarray(start, end + length));
    start = end + length;
  }
  return Buffer.concat(kept);
}

/** As workers.js reads it. Base 64 would take the page past 3 MB. @param {Buffer} bytes */
function base85(bytes) {
  const padded = Buffer.concat([bytes], 4 * Math.ceil(bytes.length / 4));
  const letter = (/** @type {number} */ digit) => String.fromCharCode(digit + (digit < 20 ? 40 : 41));
  const word = (/** @type {number} */ value) => [4, 3, 2, 1, 0].map((power) => letter(Math.floor(value / 85 ** power) % 85)).join("");
  return Array.from({ length: padded.length / 4 }, (_, place) => word(padded.readUInt32BE(4 * place))).join("");
}

// Zopfli's gzip is several percent smaller than zlib's.
const PACK = "import sys, zopfli.gzip; sys.stdout.buffer.write(zopfli.gzip.compress(sys.stdin.buffer.read(), numiterations=1))";
const engine = execFileSync("python", ["-c", PACK], { input: withoutNotes(readFileSync(enginePath)), maxBuffer: Infinity });
const rosette = `data:image/svg+xml;base64,${readFileSync("src/app/page/rosette.svg", "base64")}`;
const page = text("src/app/page/index.html");
const links = [...page.matchAll(/ *<link rel="stylesheet" href="(.+)">\n/g)];
const style = links.map(([, name]) => text(`src/app/page/${name}`)).join("").replaceAll("rosette.svg", rosette);
const script = text(scriptPath);
const policy = `default-src 'none'; script-src ${allowed(script)} 'wasm-unsafe-eval'; worker-src blob:; style-src ${allowed(style)}; img-src data: blob:; base-uri 'none'`;

const head = `<meta http-equiv="Content-Security-Policy" content="${policy}">
  <meta name="urlab-sources" content="${sources}">
  <style>${style}</style>`;
const tail = `<script type="application/json" id="shared">{"variants":[],"workshop":true,"edition":""}</script>
<script type="text/plain" id="worker">${text("web/worker.js")}</script>
<script type="text/plain" id="engine" data-bytes="${engine.length}">${base85(engine)}</script>
<script type="module">${script}</script>
</body>`;

const bare = links.reduce((rest, [line]) => rest.replace(line, ""), page).replaceAll("rosette.svg", rosette);
process.stdout.write(bare.replace(/<script type="module".*/, () => head).replace("</body>", () => tail));
