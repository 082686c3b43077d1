// The files that a user drops or picks, by their paths.

const mostFiles = 20_000;
const mostBytes = 1024 ** 3;

async function* walk(entry: FileSystemEntry): AsyncGenerator<[string, File]> {
  if (entry.isFile) {
    yield [
      entry.fullPath.slice(1),
      await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject)),
    ];
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (some.length === 0) return;
    for (const inner of some) yield* walk(inner);
  }
}

async function read(
  found: AsyncIterable<[string, File]> | Iterable<[string, File]>,
): Promise<Map<string, Uint8Array<ArrayBuffer>>> {
  const files = new Map<string, File>();
  let bytes = 0;
  for await (const [path, file] of found) {
    files.set(path, file);
    bytes += file.size;
    if (files.size > mostFiles || bytes > mostBytes)
      throw new Error('That is over 20,000 files or 1 GB. Choose only the model and its textures.');
  }
  const contents = new Map<string, Uint8Array<ArrayBuffer>>();
  for (const [path, file] of files) contents.set(path, new Uint8Array(await file.arrayBuffer()));
  return contents;
}

export function readPicked(list: FileList) {
  return read([...list].map((file) => [file.webkitRelativePath || file.name, file]));
}

/** Call it during the event: its items are gone afterwards. */
export function readDropped({ items, files }: DataTransfer) {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) return readPicked(files);
  return read(
    (async function* () {
      for (const entry of entries) yield* walk(entry);
    })(),
  );
}
