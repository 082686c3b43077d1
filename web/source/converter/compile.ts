const compiled = new Map<string, Promise<WebAssembly.Module>>();

export async function fetchBytes(name: string): Promise<Uint8Array<ArrayBuffer>> {
  const response = await fetch(name).catch(() => undefined);
  if (!response?.ok)
    throw new Error(`${name} could not be loaded. This page needs a web server, and a connection to it.`);
  return new Uint8Array(await response.arrayBuffer());
}

/** Loads a module once. One that failed is tried again. */
export function compile(name: string): Promise<WebAssembly.Module> {
  const code = compiled.get(name) ?? fetchBytes(name).then((bytes) => WebAssembly.compile(bytes));
  compiled.set(name, code);
  code.catch(() => compiled.delete(name));
  return code;
}
