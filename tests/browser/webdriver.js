// Firefox and WebKit as the system has them, through plain WebDriver. Playwright drives only its own builds.

import { spawn } from "node:child_process";
import { once } from "node:events";
import net from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";

import { tempFolder } from "./harness.js";

export const BROWSERS = {
  Firefox: {
    driver: (port) => ["geckodriver", `--port=${port}`, "--websocket-port=0"],
    capabilities: { "moz:firefoxOptions": { args: ["-headless"] } },
  },
  WebKit: {
    driver: (port) => ["xvfb-run", "--auto-servernum", "WebKitWebDriver", `--port=${port}`],
    capabilities: { "webkitgtk:browserOptions": { args: ["--automation", "--geometry=1200x900"] } },
  },
};

export const KEY = { enter: "\ue007" };

/** Far longer than anything takes: it only turns a hang into a failure. */
const DEADLINE_MS = 60_000;

/** Asks again until the answer is as expected. An error counts as "not yet": a page may be loading. */
async function eventually(ask, expected, what) {
  const end = Date.now() + DEADLINE_MS;
  for (;;) {
    const answer = await ask().catch((error) => error.message);
    if (isDeepStrictEqual(answer, expected)) return;
    if (Date.now() > end) throw new Error(`${what()}\ngave ${JSON.stringify(answer)}, not ${JSON.stringify(expected)}`);
    await sleep(50);
  }
}

async function freePort() {
  const server = net.createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Starts one of `BROWSERS` with a single tab. The caller awaits `close()`. */
export async function startBrowser({ driver, capabilities }) {
  const port = await freePort();
  const [program, ...args] = driver(port);
  const home = tempFolder();
  // In a group of its own, so that the browser and its display end with it.
  const child = spawn(program, args, { detached: true, stdio: ["ignore", "ignore", "pipe"], env: { ...process.env, HOME: home, TMPDIR: home } });
  let log = "";
  child.stderr.on("data", (text) => (log += text));
  await once(child, "spawn");
  const exited = once(child, "exit");
  async function stop() {
    if (child.exitCode === null) process.kill(-child.pid, "SIGTERM");
    child.stderr.destroy();
    await exited;
  }

  async function send(method, path, body) {
    const headers = { "content-type": "application/json" };
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, headers, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  }

  let session;
  try {
    await eventually(async () => (await send("GET", "/status")).ready, true, () => `${program}: ${log}`);
    session = `/session/${(await send("POST", "/session", { capabilities: { alwaysMatch: capabilities } })).sessionId}`;
  } catch (error) {
    await stop();
    throw error;
  }
  const command = (name, body = {}) => send("POST", `${session}/${name}`, body);
  const evaluate = (script, ...values) => command("execute/sync", { script: `return (${script})(...arguments)`, args: values });
  const element = async (css) => `element/${Object.values(await command("element", { using: "css selector", value: css }))[0]}`;

  return {
    goto: (url) => command("url", { url }),
    back: () => command("back"),
    click: async (css) => command(`${await element(css)}/click`),
    type: async (css, text) => command(`${await element(css)}/value`, { text }),
    /** Waits until a function, run in the page, returns what is expected. */
    sees: (script, expected, ...values) => eventually(() => evaluate(script, ...values), expected, () => `${script} ${values}`),
    close: () => send("DELETE", session).finally(stop),
  };
}
