// Comes first in what Emscripten writes. Its own `instantiateWasm` setting cannot be synchronous, and a helper's module
// is started in the middle of a call. So this replaces the two functions that would load the code from a file.
findWasmBinary = () => '';
// biome-ignore lint/complexity/useLiteralKeys: quoted, so that no minifier renames it
instantiateSync = (_, imports) => [new WebAssembly.Instance(Module['code'], imports)];
