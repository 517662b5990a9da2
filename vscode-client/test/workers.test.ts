import { spawn } from "node:child_process";
import { readdirSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { createMessageConnection, StreamMessageReader, StreamMessageWriter } from "vscode-jsonrpc/node";
import type { Report } from "../src/protocol";
import { expect, test } from "./support/fixtures";
import { classOf, longMethod } from "./support/java";
import type { Sandbox } from "./support/sandbox";

const FILES = 400; // 3.5 MB, well over what the server checks without workers
const WORKER = /multiprocessing-fork/;

test.skip(availableParallelism() < 2, "On one core the server starts no workers.");

/** Starts the installed extension's server on a large folder, and asks it to check that. */
async function check(sandbox: Sandbox, extensions: string) {
  const folder = join(sandbox.root, "large");
  for (let index = 0; index < FILES; index++) {
    sandbox.write(join(folder, `Work${index}.java`), classOf(`Work${index}`, longMethod("run", 80)));
  }
  const extension = readdirSync(extensions).find((name) => name.startsWith("smellwise."))!;
  const server = spawn(join(extensions, extension, "server", "smellwise"), ["serve"], { env: sandbox.environment });
  const client = createMessageConnection(new StreamMessageReader(server.stdout), new StreamMessageWriter(server.stdin));
  client.listen();
  await client.sendRequest("initialize", { processId: null, rootUri: pathToFileURL(folder).href, capabilities: {} });
  const report = client.sendRequest<Report>("smellwise/checkWorkspace", {});
  report.catch(() => {}); // A test may end the server first.
  await expect.poll(() => sandbox.processes(WORKER).length, { intervals: [10] }).toBeGreaterThan(1);
  return { server, report };
}

test("the frozen server checks a large folder with workers", async ({ sandbox, extensions }) => {
  const { files, findings, skipped } = await (await check(sandbox, extensions)).report;
  expect({ files, skipped }).toEqual({ files: FILES, skipped: [] });
  expect(findings.filter(({ smell }) => smell === "long-method")).toHaveLength(FILES);
  expect(sandbox.processes(WORKER)).toEqual([]);
});

test("no worker outlives a killed server", async ({ sandbox, extensions }) => {
  (await check(sandbox, extensions)).server.kill("SIGKILL");
  await expect.poll(() => sandbox.processes()).toEqual([]);
});

test("the server and its workers end when the editor goes during a check", async ({ sandbox, extensions }) => {
  (await check(sandbox, extensions)).server.stdin.end();
  await expect.poll(() => sandbox.processes()).toEqual([]);
});
