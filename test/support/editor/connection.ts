// A language server as a child process.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createMessageConnection } from "vscode-jsonrpc/node";

type Answer = (method: string, parameters: any) => unknown;

/** `answer` replies to the server's own requests. */
export function connect(script: string, parameters: string[], cwd: string, answer: Answer) {
  const server = spawn(process.execPath, [script, ...parameters], { cwd, stdio: ["pipe", "pipe", "ignore"] });
  const connection = createMessageConnection(server.stdout, server.stdin);
  // Disposing rejects the requests that a server which has crashed will never answer.
  const exited = once(server, "exit").then(() => connection.dispose());
  connection.onRequest(answer);
  connection.listen();

  async function close() {
    await connection.sendRequest("shutdown");
    await connection.sendNotification("exit");
    connection.end();
    await exited;
  }

  return {
    notify: (method: string, params: object) => void connection.sendNotification(method, params),
    request: (method: string, params: object) => connection.sendRequest<any>(method, params),
    close,
  };
}
