import type { Bytes } from '../module/module';
import type { Disk, Status } from './disk';

type Folder = Map<string, Entry>;
interface Entry {
  number: bigint;
  content: Uint8Array | Folder;
}

/** Files that exist only for one command. Its working folder is /in, so that it can write to ../out. */
export class MemoryDisk implements Disk {
  #root: Entry = { number: 0n, content: new Map() };
  #entries = 0n;

  constructor(files: Iterable<[string, Uint8Array]>) {
    this.makeFolders('.');
    for (const [name, content] of files) {
      const path = name.replaceAll('\\', '/');
      this.makeFolders(`${path}/..`);
      this.#put(path, content);
    }
  }

  /** All below a folder, by their paths from it. */
  *filesIn(folder: string, prefix = ''): Generator<[string, Bytes]> {
    for (const [name, { content }] of this.#folder(folder)) {
      if (content instanceof Map) yield* this.filesIn(`${folder}/${name}`, `${prefix}${name}/`);
      else yield [prefix + name, content as Bytes];
    }
  }

  status(path: string): Status {
    const entry = this.#find(path);
    if (!entry) return { kind: 'missing' };
    const identity: Status['identity'] = [1n, entry.number];
    return entry.content instanceof Map
      ? { kind: 'folder', identity }
      : { kind: 'file', identity, size: BigInt(entry.content.length) };
  }

  names(folder: string): string[] {
    return [...this.#folder(folder).keys()];
  }

  resolve(path: string): string {
    return `/${this.#steps(path).join('/')}`;
  }

  read(path: string): Uint8Array {
    const content = this.#find(path)?.content;
    if (!content || content instanceof Map) throw new Error('No such file');
    return content;
  }

  makeFolders(path: string): void {
    let made = '';
    for (const step of this.#steps(path)) {
      made += `/${step}`;
      if (!this.#find(made)) this.#put(made, new Map());
    }
  }

  create(path: string, content: Uint8Array): void {
    if (this.#find(path)) throw new Error('File exists');
    this.#put(path, content.slice());
  }

  move(from: string, to: string): void {
    const entry = this.#find(from);
    if (!entry) throw new Error('No such file or directory');
    this.remove(from);
    this.#put(to, entry.content);
  }

  remove(path: string): void {
    this.#folder(`${path}/..`).delete(this.#steps(path).at(-1) ?? '');
  }

  removeAll(path: string): void {
    this.remove(path);
  }

  #steps(path: string): string[] {
    const steps = path.startsWith('/') ? [] : ['in'];
    for (const step of path.split('/')) {
      if (step === '..') steps.pop();
      else if (step !== '' && step !== '.') steps.push(step);
    }
    return steps;
  }

  #find(path: string): Entry | undefined {
    let entry: Entry | undefined = this.#root;
    for (const step of this.#steps(path)) entry = entry?.content instanceof Map ? entry.content.get(step) : undefined;
    return entry;
  }

  #folder(path: string): Folder {
    const content = this.#find(path)?.content;
    if (!(content instanceof Map)) throw new Error('No such directory');
    return content;
  }

  #put(path: string, content: Entry['content']): void {
    this.#folder(`${path}/..`).set(this.#steps(path).at(-1) ?? '', { number: ++this.#entries, content });
  }
}
