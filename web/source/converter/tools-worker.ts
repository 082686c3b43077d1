// Converts in memory. The page cancels by ending it.
import { messageOf, textOf } from '../module/module';
import { type Job, type Outcome, runInMemory } from '../tools/tools';

export type Message =
  { stage: number; done: number; total: number; file: string } | { outcome: Outcome } | { failure: string };

const send = (message: Message) => postMessage(message);
let helpers: WebAssembly.Module | undefined;

/** It is needed in the middle of a call, and only by some formats. */
function loadHelpers(): WebAssembly.Module {
  const request = new XMLHttpRequest();
  request.open('GET', 'helpers.wasm', false);
  request.responseType = 'arraybuffer';
  request.send();
  return new WebAssembly.Module(request.response);
}

self.onmessage = ({ data: { tools, job } }: MessageEvent<{ tools: WebAssembly.Module; job: Job }>) => {
  try {
    const outcome = runInMemory(job, {
      tools,
      helpers() {
        helpers ??= loadHelpers();
        return helpers;
      },
      more: {
        progress(numbers, file) {
          const [stage = 0, done = 0, total = 0] = new Float64Array(numbers.slice().buffer);
          send({ stage, done, total, file: textOf(file) });
        },
      },
    });
    send({ outcome });
  } catch (error) {
    send({ failure: messageOf(error) });
  }
};
