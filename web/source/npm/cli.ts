#!/usr/bin/env node
import { messageOf, type Print } from '../module/module';
import { compile, runOnDisk, surroundings } from './on-node';
import { run } from './run';

const words = process.argv.slice(2);
const print: Print = (stream, line) => (stream === 'out' ? process.stdout : process.stderr).write(`${line}\n`);
/** Only a game's script needs a thread that can be ended, and starting one takes as long as a small conversion. */
const readsNoScript = /^(convert|convertir|import|importar)$/.test(words[0] ?? '');

process.exitCode = 1;
process.stdout.on('error', () => {}); // Its reader may have seen enough.
try {
  const ending = readsNoScript
    ? { status: runOnDisk(words, print, surroundings(compile('tools.wasm'))) }
    : await run({ words }, print);
  if ('stuck' in ending) process.stdout.write(ending.stuck);
  if ('status' in ending) process.exitCode = ending.status;
} catch (error) {
  console.error(
    `greengames stopped: ${messageOf(error)}\n  fix: for a very large file, use the release archive, which has more memory`,
  );
}
