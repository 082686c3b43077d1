// A module's imports, for Emscripten's linker. module.ts supplies what the first two, of platform/web/outside.cpp, call.
addToLibrary({
  gg_ask: (name, nameBytes, first, firstBytes, second, secondBytes) => {
    const view = (at, length) => HEAPU8.subarray(at, at + length);
    // biome-ignore lint/complexity/useLiteralKeys: quoted, so that no minifier renames it
    return Module['ask'](view(name, nameBytes), view(first, firstBytes), view(second, secondBytes));
  },
  // biome-ignore lint/complexity/useLiteralKeys: as above
  gg_take_answer: (to) => HEAPU8.set(Module['takeAnswer'](), to),
  // Libraries look for files of their own. Without a file system these would report success, and not ENOENT.
  __syscall_openat: () => -44,
  __syscall_stat64: () => -44,
});
