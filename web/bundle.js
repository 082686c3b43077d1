// usage: node web/bundle.js BUILD SOURCES EMSCRIPTEN NATIVE_PREFIX all|player
// Joins the built modules with their JavaScript, as the folders player/, converter/ and package/ of BUILD.
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';

const [folder = '', sources = '', emscripten = '', native = '', wanted] = process.argv.slice(2);
const web = import.meta.dirname;
const root = join(web, '..');
/** @param {string[]} steps */
const text = (...steps) => readFileSync(join(...steps), 'utf8');

/** @param {string} entry @param {'browser' | 'node'} platform */
async function bundle(entry, platform = 'browser') {
  const { outputFiles } = await build({
    entryPoints: [join(web, 'source', entry)],
    bundle: true,
    write: false,
    platform,
    target: 'es2022',
    format: platform === 'node' ? 'esm' : 'iife',
    minify: platform === 'browser',
    define: platform === 'browser' ? { 'import.meta.url': '""' } : {},
    plugins: [
      {
        name: 'built',
        setup: (plugin) =>
          plugin.onResolve({ filter: /^built:/ }, ({ path }) => ({
            path: join(folder, 'bin', `${path.slice(6)}.mjs`),
          })),
      },
    ],
  });
  return outputFiles?.[0]?.text ?? '';
}

/** glm's is one section of its manual. @param {string} file */
const noticeIn = (file) => /^### The MIT License$(.*?)^!\[/ms.exec(file)?.[1] ?? file;

/** The notices of the libraries, each by its folder in SOURCES or its conda package. @param {string[]} names */
function licences(names) {
  /** @param {string} name */
  const folderOf = (name) => {
    if (existsSync(join(sources, name))) return join(sources, name);
    const record = readdirSync(join(native, 'conda-meta')).find((file) => new RegExp(`^${name}-\\d`).test(file));
    if (!record) throw new Error(`no licence is known for ${name}`);
    return join(JSON.parse(text(native, 'conda-meta', record)).extracted_package_dir, 'info', 'licenses');
  };
  const folders = [
    ['greengames', root],
    ['DejaVu Sans', folder],
    ['Emscripten', emscripten],
    ['musl', join(emscripten, 'system/lib/libc/musl')],
    ...names.map((name) => [name, folderOf(name)]),
  ];
  return folders
    .map(([name = '', at = '']) => {
      const files = readdirSync(at, { withFileTypes: true }).filter(
        (file) => file.isFile() && /^(licen[cs]e|copying|copyright|readme\.ijg|manual\.md)/i.test(file.name),
      );
      if (files.length === 0) throw new Error(`${at} holds no licence`);
      return `==== ${name.replace(/.*\//, '')} ====\n\n${files.map((file) => noticeIn(text(at, file.name))).join('\n')}`;
    })
    .join('\n\n');
}

/** @param {string} name @param {Record<string, string | Uint8Array>} files */
function write(name, files) {
  rmSync(join(folder, name), { recursive: true, force: true });
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(join(folder, name, path, '..'), { recursive: true });
    writeFileSync(join(folder, name, path), content, { mode: path.endsWith('cli.js') ? 0o755 : 0o644 });
  }
}

/** @param {string} name */
const wasm = (name) => readFileSync(join(folder, 'bin', `${name}.wasm`));

const inPlayer = [
  'fmt',
  'glm',
  'godot/thirdparty/jolt_physics',
  'godot/thirdparty/meshoptimizer',
  'highway',
  'imgui',
  'libdeflate',
  'libjpeg-turbo',
  'libpng1.6',
  'libwebp',
  'quickjs',
  'simdjson',
  'simdutf',
  'sleef',
  'utf8proc',
  'xxhash',
  'zlib',
];
const inTools = [
  'assimp',
  'cli11',
  'draco',
  'flac',
  'lame',
  'libogg',
  'libsndfile',
  'libsoxr',
  'libvorbis',
  'miniz',
  'mpg123',
  'opus',
  'pugixml',
  'tiff',
  'utfcpp',
];

const script = await bundle('player/page.ts');
const player = { 'player.js': await bundle('stage/game-worker.ts'), 'player.wasm': wasm('player') };
write('player', {
  ...player,
  'index.html': text(web, 'source/player/index.html').replace('/*page*/', () => script),
  'licenses.txt': licences(inPlayer),
});

if (wanted === 'all') {
  const notices = licences([...inPlayer, ...inTools]);
  write('converter', {
    ...player,
    'index.html': text(web, 'source/converter/index.html'),
    'style.css': text(web, 'source/converter/style.css'),
    'page.js': await bundle('converter/page.ts'),
    'tools.js': await bundle('converter/tools-worker.ts'),
    'viewer.js': await bundle('converter/viewer-worker.ts'),
    'tools.wasm': wasm('tools'),
    'helpers.wasm': wasm('helpers'),
    'viewer.wasm': wasm('viewer'),
    'sample.glb': readFileSync(join(root, 'examples/robot/robot.glb')),
    'licenses.txt': notices,
  });
  const version = /project\(greengames VERSION (\S+)/.exec(text(root, 'CMakeLists.txt'))?.[1];
  write('package', {
    'package.json': `${JSON.stringify({ ...JSON.parse(text(web, 'package/package.json')), version }, null, 2)}\n`,
    'index.d.ts': text(web, 'package/index.d.ts'),
    'README.md': text(root, 'docs/guides/node.md'),
    LICENSE: text(root, 'LICENSE'),
    'licenses.txt': notices,
    'lib/cli.js': await bundle('npm/cli.ts', 'node'),
    'lib/index.js': await bundle('npm/index.ts', 'node'),
    'lib/worker.js': await bundle('npm/worker.ts', 'node'),
    'lib/tools.wasm': wasm('tools'),
    'lib/helpers.wasm': wasm('helpers'),
  });
  cpSync(join(folder, 'player'), join(folder, 'package/share/greengames/player'), { recursive: true });
}
