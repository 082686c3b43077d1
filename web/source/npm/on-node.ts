// Runs a command line on this thread.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { runInNewContext } from 'node:vm';
import type { Outside, Print } from '../module/module';
import { runCommand, type Surroundings } from '../tools/tools';
import { nodeDisk } from './node-disk';
import { toModule } from './paths';

export const compile = (name: string) => new WebAssembly.Module(readFileSync(new URL(name, import.meta.url)));

export function surroundings(tools: WebAssembly.Module, more: Outside = {}): Surroundings {
  let helpers: WebAssembly.Module | undefined;
  return {
    tools,
    helpers() {
      helpers ??= compile('helpers.wasm');
      return helpers;
    },
    // Generous, since one limit covers the decoding, which a bad file can derail, and the encoding after it.
    limit: (job, requestBytes) =>
      runInNewContext('job()', { job }, { timeout: 120_000 + Math.ceil(requestBytes / 500) }),
    more: { ...more, programFolder: () => toModule(fileURLToPath(new URL('.', import.meta.url))) },
  };
}

/** Gives the exit status. */
export function runOnDisk(words: string[], print: Print, around: Surroundings): number {
  return runCommand(
    words.map((word) => toModule(word)),
    nodeDisk(),
    print,
    around,
  );
}
