import { Worker } from 'node:worker_threads';
import { deferred } from '../module/deferred';
import type { Print } from '../module/module';
import { type Pulse, Watcher } from '../module/watch';
import type { Outcome } from '../tools/tools';
import { compile } from './on-node';

export interface Order {
  words: string[];
  /** With these it runs in memory, and else on the disk. */
  files?: Map<string, Uint8Array>;
}

type Ending = { status: number } | { outcome: Outcome } | { stuck: string };
export type Message = Pulse | Ending | { stream: 'out' | 'error'; line: string };

let tools: WebAssembly.Module | undefined;

/** Runs a command line in a thread of its own, which can be ended. */
export function run(order: Order, print?: Print, signal?: AbortSignal): Promise<Ending> {
  signal?.throwIfAborted();
  const worker = new Worker(new URL('worker.js', import.meta.url), {
    execArgv: [],
    resourceLimits: { stackSizeMb: 16 },
  });
  tools ??= compile('tools.wasm'); // While the thread starts.
  worker.postMessage({ ...order, tools });
  const { promise, resolve, reject } = deferred<Ending>();
  const watcher = new Watcher((stuck) => resolve({ stuck }));
  const abort = () => reject(signal?.reason);
  signal?.addEventListener('abort', abort);
  worker.on('error', reject).on('message', (message: Message) => {
    if ('line' in message) print?.(message.stream, message.line);
    else if ('watch' in message || 'beat' in message) watcher.hear(message);
    else resolve(message);
  });
  return promise.finally(() => {
    signal?.removeEventListener('abort', abort);
    watcher.stop();
    void worker.terminate();
  });
}
