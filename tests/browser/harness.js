// What every browser test needs: Chromium, the binary, throwaway folders and two kinds of server.
// A missing browser, binary or corpus is a failure, never a skipped test.

import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import readline from "node:readline";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { gzipSync } from "node:zlib";

import { chromium } from "playwright-core";

export const repository = fileURLToPath(new URL("../..", import.meta.url));

const binary = path.resolve(repository, process.env.CHANGEBOOK ?? "target/debug/changebook");

const CONTENT_TYPES = {
  ".css": "text/css; charset=utf-8",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".json": "application/json",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".txt": "text/plain; charset=utf-8",
  ".xml": "application/xml",
};

/** The path of a corpus file or folder, such as `corpus("kubernetes")`. */
export function corpus(name) {
  const found = path.resolve(repository, process.env.CHANGEBOOK_SHARED ?? "../shared", "corpus", name);
  if (!fs.existsSync(found)) throw new Error(`${found} is missing: set CHANGEBOOK_SHARED`);
  return found;
}

function findChromium() {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const candidates = ["chromium", "chromium-browser"].flatMap((name) => folders.map((at) => path.join(at, name)));
  const found = process.env.CHROMIUM ?? candidates.find((file) => fs.existsSync(file));
  if (!found) throw new Error("chromium is not on PATH: install it or set CHROMIUM");
  return found;
}

/** Starts headless Chromium. The caller closes it. */
export function launchBrowser() {
  return chromium.launch({ executablePath: findChromium(), args: ["--disable-gpu", "--disable-quic"] });
}

/** Collects a page's uncaught exceptions and console errors, content security violations among them. */
export function collectErrors(page) {
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  return errors;
}

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "changebook-"));
process.on("exit", () => fs.rmSync(scratch, { recursive: true, force: true }));

/** Writes `{ "relative/path": text }` into a folder. */
export function writeFiles(folder, files) {
  for (const [name, text] of Object.entries(files)) {
    const file = path.join(folder, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, text);
  }
}

/** A new folder holding `files`, removed when the process ends. */
export function tempFolder(files = {}) {
  const folder = fs.mkdtempSync(path.join(scratch, "site-"));
  writeFiles(folder, files);
  return folder;
}

/** Runs the binary and returns its standard output. Throws unless it succeeds. */
export async function changebook(...args) {
  const { stdout } = await promisify(execFile)(binary, args, { maxBuffer: Infinity });
  return stdout;
}

/** Builds `input` into a temporary folder, and returns that folder. */
export async function buildSite(input, { baseUrl } = {}) {
  const output = path.join(tempFolder(), "public");
  await changebook("build", input, "-o", output, ...(baseUrl ? ["--base-url", baseUrl] : []));
  return output;
}

/**
 * Serves a built site on loopback as a static host would, under `basePath` (such as "/project").
 * `url` ends in a slash. `fetched` lists every response as `{ path, status, bytes }`, with its
 * size gzipped; `bytesFetched()` adds those up, and `reset()` forgets them.
 */
export async function serveFolder(folder, { basePath = "", headers = {} } = {}) {
  const base = `${basePath.replace(/\/$/, "")}/`;
  const fetched = [];
  const server = http.createServer((request, response) => {
    const { pathname, search } = new URL(request.url, "http://localhost");
    const wanted = pathname.startsWith(base) && path.join(folder, decodeURIComponent(pathname.slice(base.length)));
    const isFolder = wanted && fs.statSync(wanted, { throwIfNoEntry: false })?.isDirectory();
    if (isFolder && !pathname.endsWith("/")) {
      response.writeHead(301, { location: `${pathname}/${search}` }).end();
      return;
    }
    const target = isFolder ? path.join(wanted, "index.html") : wanted;
    const [status, file] = target && fs.existsSync(target) ? [200, target] : [404, path.join(folder, "404.html")];
    const body = gzipSync(fs.existsSync(file) ? fs.readFileSync(file) : "");
    const type = CONTENT_TYPES[path.extname(file)] ?? "application/octet-stream";
    fetched.push({ path: pathname, status, bytes: body.length });
    response.writeHead(status, { "content-type": type, "content-encoding": "gzip", ...headers }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}${base}`,
    fetched,
    bytesFetched: () => fetched.reduce((sum, { bytes }) => sum + bytes, 0),
    reset: () => void fetched.splice(0),
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

/** Starts `changebook serve` and waits for the URL it prints. The caller awaits `close()`. */
export async function startPreview(input, { port = 0, args = [] } = {}) {
  const child = spawn(binary, ["serve", input, "--port", String(port), ...args]);
  const closed = once(child, "close");
  let messages = "";
  child.stderr.on("data", (text) => (messages += text));
  for await (const line of readline.createInterface({ input: child.stdout })) {
    const url = line.match(/http:\/\/\S+/)?.[0];
    if (!url) continue;
    return {
      url,
      port: Number(new URL(url).port),
      async close() {
        child.kill();
        await closed;
      },
    };
  }
  await closed;
  throw new Error(`changebook serve ended without printing a URL:\n${messages}`);
}
