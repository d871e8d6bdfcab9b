// Calls to /v1. The token is a header, never a cookie, so no other page can borrow it.

// A typed token stays with its tab. The owner's ends with the server, so all tabs may share it.
export const session = {
  get token() { return sessionStorage.getItem("token") ?? localStorage.getItem("token"); },
  async signIn(token, storage) {
    await call("me", { headers: { Authorization: `Bearer ${token}` } });
    this.signOut();
    storage.setItem("token", token);
  },
  signOut() { for (const storage of [sessionStorage, localStorage]) storage.removeItem("token"); },
  role: "reader",
};

export class Refused extends Error {
  constructor(status, detail) {
    super(detail);
    this.status = status;
  }
}

export async function call(path, { json, headers = {}, ...options } = {}) {
  if (session.token) headers.Authorization ??= `Bearer ${session.token}`;
  if (json) {
    headers["Content-Type"] = "application/json";
    options = { method: "POST", body: JSON.stringify(json), ...options };
  }
  const response = await fetch(`v1/${path}`, { headers, ...options }).catch((error) => {
    throw error.name === "AbortError" ? error : new Error("The server does not answer. Is moot serve running?");
  });
  if (response.ok) return response;
  const problem = await response.json().catch(() => ({}));
  throw new Refused(response.status, problem.detail ?? `The server answered ${response.status}.`);
}

export const api = async (path, options) => (await call(path, options)).json();

// EventSource cannot send a token. Gives the debate's summary once nothing more is to come.
export async function follow(id, onTurns, signal) {
  for (let last = -1; ; await new Promise((go) => setTimeout(go, 2000))) {
    try {
      const response = await call(`debates/${id}/events`, { headers: { "Last-Event-ID": last }, signal });
      const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
      for (let rest = "", part; !(part = await reader.read()).done; ) {
        const events = (rest + part.value).split("\n\n");
        rest = events.pop();
        const lines = events.flatMap((event) => event.split("\n")).filter((line) => line.startsWith("data: "));
        const data = lines.map((line) => JSON.parse(line.slice("data: ".length)));
        const turns = data.filter((one) => "seq" in one);
        if (turns.length) {
          last = turns.at(-1).seq;
          onTurns(turns);
        }
        if (data.length > turns.length) return data.at(-1);
      }
    } catch (error) {
      if (signal.aborted || (error.status < 500 && error.status !== 429)) throw error;
    }
  }
}

export async function download(path) {
  const response = await call(path);
  const link = document.createElement("a");
  link.download = response.headers.get("Content-Disposition").split('"')[1];
  link.href = URL.createObjectURL(await response.blob());
  link.click();
  URL.revokeObjectURL(link.href);
}
