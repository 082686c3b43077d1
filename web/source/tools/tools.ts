// Runs a command line in the tools' module. It blocks, so it belongs in a worker.
import startHelpers from 'built:helpers';
import startTools from 'built:tools';
import { type Bytes, Module, type Outside, type Print, textOf } from '../module/module';
import { type Disk, reaching } from './disk';
import { MemoryDisk } from './memory-disk';

export interface Surroundings {
  tools: WebAssembly.Module;
  /** Called only for the formats that need them. */
  helpers(): WebAssembly.Module;
  /** Runs a helper's job, perhaps under a limit on time. */
  limit?(job: () => Bytes, requestBytes: number): Bytes;
  more: Outside;
}

/** Gives the exit status. */
export function runCommand(words: string[], disk: Disk, print: Print, around: Surroundings): number {
  const outside: Outside = {
    ...reaching(disk),
    ...around.more,
    help(name, request) {
      const module = new Module(startHelpers, around.helpers(), {});
      const job = () => module.serve(textOf(name), request);
      return around.limit ? around.limit(job, request.length) : job();
    },
  };
  const line = ['greengames', ...words].map((word) => `${word.replaceAll('\0', '')}\0`).join('');
  return new Module(startTools, around.tools, outside, print).serve('run', line)[0] ?? 1;
}

export interface Job {
  /** After the program's name. It reads `files`, and writes to ../out. */
  words: string[];
  files: Map<string, Uint8Array>;
}

export interface Outcome {
  /** What `--json` printed. */
  report: string;
  written: Map<string, Bytes>;
}

export function runInMemory({ words: [command = '', ...rest], files }: Job, around: Surroundings): Outcome {
  const disk = new MemoryDisk(files);
  disk.makeFolders('../out');
  let report = '';
  const keep: Print = (stream, line) => {
    if (stream === 'out') report += line;
  };
  runCommand([command, '--json', ...rest], disk, keep, around);
  return { report, written: new Map(disk.filesIn('../out')) };
}
