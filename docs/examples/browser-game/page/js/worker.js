// Runs bridge.py under Pyodide, away from the page's thread.

const site = (path) => new URL(`../${path}`, import.meta.url).href;

/** Pyodide tells nothing of its downloads, so count what passes through fetch. */
function countDownloads(total) {
  const plainFetch = self.fetch;
  let received = 0;
  async function count(body) {
    for (const reader = body.getReader(); ;) {
      const { done, value } = await reader.read();
      if (done) return;
      received += value.length;
      postMessage({ loaded: received / total });
    }
  }
  self.fetch = async (...request) => {
    try {
      const response = await plainFetch(...request);
      if (!response.ok) throw new Error(`${response.status} ${response.statusText}`);
      count(response.clone().body).catch(fail);
      return response;
    } catch (error) {
      fail(`${request[0]}: ${error.message}`); // Pyodide would only log it, and wait for ever
      throw error;
    }
  };
}

function fail(error) {
  postMessage({ failed: String(error) });
}

async function start({ wheels, bytes }) {
  countDownloads(bytes);
  const { loadPyodide } = await import(site("pyodide/pyodide.mjs"));
  const [pyodide, source] = await Promise.all([
    loadPyodide({ packages: wheels.map(site) }),
    fetch(site("bridge.py")).then((response) => response.text()),
  ]);
  pyodide.runPython(source, { filename: "bridge.py" });
  return pyodide.globals.get("Bridge")((searched) => postMessage({ searched }));
}

let bridge;

self.onmessage = async ({ data: { request, details } }) => {
  try {
    if (request === "start") bridge = await start(details);
    const reply = request === "start" ? {} : JSON.parse(bridge(request, JSON.stringify(details)));
    postMessage({ reply });
  } catch (error) {
    postMessage({ reply: { crash: String(error) } });
  }
};
