#!/usr/bin/env node
import { messageOf } from '../module/module';
import { run } from './run';

process.exitCode = 1;
process.stdout.on('error', () => {}); // Its reader may have seen enough.
try {
  const ending = await run({ words: process.argv.slice(2) }, (stream, line) => {
    (stream === 'out' ? process.stdout : process.stderr).write(`${line}\n`);
  });
  if ('stuck' in ending) process.stdout.write(ending.stuck);
  if ('status' in ending) process.exitCode = ending.status;
} catch (error) {
  console.error(
    `greengames stopped: ${messageOf(error)}\n  fix: for a very large file, use the release archive, which has more memory`,
  );
}
