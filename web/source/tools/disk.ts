// What platform/web/system_files.cpp and files.cpp ask for. Paths have forward slashes.
import { type Outside, textOf } from '../module/module';

export interface Status {
  kind: 'missing' | 'file' | 'folder' | 'other';
  isLink?: boolean;
  size?: bigint;
  /** Nanoseconds. */
  modified?: bigint;
  changed?: bigint;
  identity?: [bigint, bigint];
}

/** A member that fails throws the cause, without the path. */
export interface Disk {
  status(path: string): Status;
  names(folder: string): string[];
  /** Absolute and normal, with links followed as far as it exists. */
  resolve(path: string): string;
  read(path: string): Uint8Array;
  makeFolders(path: string): void;
  /** Fails where it exists. */
  create(path: string, content: Uint8Array): void;
  move(from: string, to: string): void;
  /** A file or an empty folder. */
  remove(path: string): void;
  removeAll(path: string): void;
  /** What only a disk that others share needs. */
  shared?: Outside;
}

export function reaching(disk: Disk): Outside {
  let names = 0;
  return {
    status(path) {
      const { kind, isLink, size = 0n, modified = 0n, changed = 0n, identity = [0n, 0n] } = disk.status(textOf(path));
      const number = ['missing', 'file', 'folder', 'other'].indexOf(kind);
      return BigUint64Array.of(BigInt(number), isLink ? 1n : 0n, size, modified, changed, ...identity);
    },
    names: (folder) => disk.names(textOf(folder)).join('/'),
    resolve: (path) => disk.resolve(textOf(path)),
    read: (path) => disk.read(textOf(path)),
    makeFolders: (path) => disk.makeFolders(textOf(path)),
    create: (path, content) => disk.create(textOf(path), content),
    move: (from, to) => disk.move(textOf(from), textOf(to)),
    remove: (path) => disk.remove(textOf(path)),
    removeAll: (path) => disk.removeAll(textOf(path)),
    newName: () => String(names++),
    now: () => BigInt64Array.of(BigInt(Date.now()) * 1_000_000n),
    ...disk.shared,
  };
}
