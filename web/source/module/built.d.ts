// Emscripten writes these beside each .wasm file.
declare module 'built:*' {
  const start: import('./module').Starter;
  export default start;
}
