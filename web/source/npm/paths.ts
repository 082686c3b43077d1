// The module knows only paths with forward slashes and one root.
import path from 'node:path';

/** "/C:/a" for "C:\a", and "/UNC/host/a" for "\\host\a". */
export function toModule(native: string, system = path): string {
  if (system.sep === '/') return native;
  return native
    .replaceAll('\\', '/')
    .replace(/^\/\//, '/UNC/')
    .replace(/^([a-z]:)\//i, '/$1/');
}

export function fromModule(given: string, system = path): string {
  const named = given || '.';
  return system.sep === '/' ? named : named.replace(/^\/UNC\//, '//').replace(/^\/([a-z]:)(\/|$)/i, '$1/');
}
