// Runs one command line, on the disk or in memory.
import { once } from 'node:events';
import { type MessagePort, parentPort } from 'node:worker_threads';
import { beating } from '../module/watch';
import { runInMemory } from '../tools/tools';
import { runOnDisk, surroundings } from './on-node';
import type { Message, Order } from './run';

const [order] = await once(parentPort as MessagePort, 'message');
const { tools, words, files } = order as Order & { tools: WebAssembly.Module };
const send = (message: Message) => parentPort?.postMessage(message);
const around = surroundings(tools, beating(send));

if (files) send({ outcome: runInMemory({ words, files }, around) });
else send({ status: runOnDisk(words, (stream, line) => send({ stream, line }), around) });
