import { createHash } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { textOf } from '../module/module';
import type { Disk, Status } from '../tools/disk';
import { fromModule, toModule } from './paths';

/** Runs it on the system's paths, and keeps of an error only its cause. */
function on<Result>(given: string, act: (native: string) => Result): Result {
  try {
    return act(fromModule(given));
  } catch (error) {
    const cause = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];
    throw cause ? new Error(cause.replace(/^./, (first) => first.toUpperCase())) : error;
  }
}

function status(native: string): Status {
  const options = { bigint: true, throwIfNoEntry: false } as const;
  const own = fs.lstatSync(native, options);
  const isLink = own?.isSymbolicLink() ?? false;
  if (!own || (isLink && !fs.existsSync(native))) return { kind: 'missing', isLink };
  const found = isLink ? fs.statSync(native, { bigint: true }) : own;
  const kind = found.isFile() ? 'file' : found.isDirectory() ? 'folder' : 'other';
  return {
    kind,
    isLink,
    size: found.size,
    modified: found.mtimeNs,
    changed: found.ctimeNs,
    identity: [found.dev, found.ino],
  };
}

function real(native: string): string {
  if (fs.existsSync(native)) return fs.realpathSync.native(native);
  const above = path.dirname(native);
  return above === native ? path.resolve(native) : path.join(real(above), path.basename(native));
}

function hasEnded(id: number): boolean {
  try {
    return !(id > 0) || !process.kill(id, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH';
  }
}

/** A folder that holds a file named for its owner. Renaming onto a full folder fails, so only one can make it. */
function lock(folder: string): string {
  const held = path.join(
    os.tmpdir(),
    `greengames-lock-${process.getuid?.() ?? 0}-${createHash('sha256').update(real(folder)).digest('hex').slice(0, 24)}`,
  );
  const ours = fs.mkdtempSync(`${held}-`);
  fs.writeFileSync(path.join(ours, String(process.pid)), '');
  for (;;) {
    try {
      fs.renameSync(ours, held);
      return held;
    } catch {
      try {
        for (const owner of fs.readdirSync(held)) if (hasEnded(Number(owner))) fs.unlinkSync(path.join(held, owner));
        fs.rmdirSync(held);
      } catch {
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
      }
    }
  }
}

export function nodeDisk(): Disk {
  const locks: string[] = [];
  let names = 0;
  return {
    status: (given) => on(given, status),
    names: (given) => on(given, (native) => fs.readdirSync(native)),
    resolve: (given) => toModule(on(given, real)),
    read: (given) => on(given, (native) => fs.readFileSync(native)),
    makeFolders: (given) =>
      void on(given, (native) => fs.existsSync(native) || fs.mkdirSync(native, { recursive: true })),
    create: (given, content) => on(given, (native) => fs.writeFileSync(native, content, { flag: 'wx' })),
    move: (from, to) => on(from, (native) => fs.renameSync(native, fromModule(to))),
    remove: (given) =>
      on(given, (native) => (fs.lstatSync(native).isDirectory() ? fs.rmdirSync : fs.unlinkSync)(native)),
    removeAll: (given) => on(given, (native) => fs.rmSync(native, { recursive: true, force: true })),
    shared: {
      newName: () => `${process.pid}-${Date.now().toString(36)}${names++}`,
      isAbandoned: (name) => /^\d+-/.test(textOf(name)) && hasEnded(Number.parseInt(textOf(name), 10)),
      touch: (given) => on(textOf(given), (native) => fs.utimesSync(native, new Date(), new Date())),
      // The new bytes reach the disk first, so that a power cut cannot lose both versions.
      readyToReplace: (staged, target) =>
        on(textOf(staged), (native) => {
          const file = fs.openSync(native, 'r+');
          fs.fdatasyncSync(file);
          fs.closeSync(file);
          fs.chmodSync(native, fs.statSync(fromModule(textOf(target))).mode & 0o777);
        }),
      lock: (given) => on(textOf(given), (native) => fs.existsSync(native) && locks.push(lock(native)) > 0),
      unlock() {
        const held = locks.pop() ?? '';
        fs.unlinkSync(path.join(held, String(process.pid)));
        fs.rmdirSync(held);
      },
    },
  };
}
