// Runs one command line, on the disk or in memory.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { runInNewContext } from 'node:vm';
import { type MessagePort, parentPort } from 'node:worker_threads';
import { beating } from '../module/watch';
import { runCommand, runInMemory, type Surroundings } from '../tools/tools';
import { nodeDisk } from './node-disk';
import { toModule } from './paths';
import type { Message, Order } from './run';

const [order] = await once(parentPort as MessagePort, 'message');
const { tools, words, files } = order as Order & { tools: WebAssembly.Module };
const send = (message: Message) => parentPort?.postMessage(message);
let helpers: WebAssembly.Module | undefined;

const around: Surroundings = {
  tools,
  helpers() {
    helpers ??= new WebAssembly.Module(readFileSync(new URL('helpers.wasm', import.meta.url)));
    return helpers;
  },
  // Generous, since one limit covers the decoding, which a bad file can derail, and the encoding after it.
  limit: (job, requestBytes) => runInNewContext('job()', { job }, { timeout: 120_000 + Math.ceil(requestBytes / 500) }),
  more: { ...beating(send), programFolder: () => toModule(fileURLToPath(new URL('.', import.meta.url))) },
};

if (files) {
  send({ outcome: runInMemory({ words, files }, around) });
} else {
  const given = words.map((word) => toModule(word));
  send({ status: runCommand(given, nodeDisk(), (stream, line) => send({ stream, line }), around) });
}
