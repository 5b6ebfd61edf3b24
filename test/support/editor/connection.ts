// JSON-RPC with a language server over its standard streams.
import { spawn } from "node:child_process";
import { once } from "node:events";

type Answer = (method: string, parameters: any) => unknown;

/** `answer` replies to the server's own requests. */
export function connect(script: string, parameters: string[], cwd: string, answer: Answer) {
  const server = spawn(process.execPath, [script, ...parameters], { cwd, stdio: ["pipe", "pipe", "ignore"] });
  const exited = once(server, "exit");
  const waiting = new Map<number, { resolve(result: any): void; reject(error: Error): void }>();
  let lastId = 0;
  let unread = Buffer.alloc(0);

  function send(message: object) {
    const body = JSON.stringify({ jsonrpc: "2.0", ...message });
    server.stdin.write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
  }

  function receive({ id, method, params, result, error }: any) {
    if (id === undefined) return;
    if (method !== undefined) return send({ id, result: answer(method, params) ?? null });
    if (error) waiting.get(id)?.reject(new Error(error.message));
    else waiting.get(id)?.resolve(result);
    waiting.delete(id);
  }

  server.stdout.on("data", (chunk: Buffer) => {
    unread = Buffer.concat([unread, chunk]);
    for (let headerEnd; (headerEnd = unread.indexOf("\r\n\r\n")) >= 0;) {
      const start = headerEnd + 4;
      const end = start + Number(/Content-Length: (\d+)/.exec(unread.toString("ascii", 0, headerEnd))![1]);
      if (unread.length < end) return;
      receive(JSON.parse(unread.toString("utf8", start, end)));
      unread = unread.subarray(end);
    }
  });
  server.on("exit", (code) => {
    for (const { reject } of waiting.values()) reject(new Error(`The language server ended with ${code}`));
  });

  const notify = (method: string, params?: object) => send({ method, params });
  const request = (method: string, params?: object) =>
    new Promise<any>((resolve, reject) => {
      waiting.set(++lastId, { resolve, reject });
      send({ id: lastId, method, params });
    });

  async function close() {
    await request("shutdown");
    notify("exit");
    server.stdin.end();
    await exited;
  }

  return { notify, request, close };
}
