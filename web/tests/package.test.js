// The packed npm package, as its user meets it.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { transformSync } from 'esbuild';
import { convert, GreengamesError, simulate, validate } from '../../build/web/package/lib/index.js';
import { inNode, inRoot, native, pyramidFbx, run, scratch, succeeded, writeFiles, writeGame } from './support.js';

const robot = fs.readFileSync(inRoot('examples/robot/robot.glb'));
const packed = (script) => {
  const game = writeGame(script);
  succeeded(native('empaquetar', game));
  return fs.readFileSync(`${game}.ggx`);
};

let paths;
/** The archive, the npm package and the converter page. */
function released() {
  paths ??= succeeded(run(inRoot('scripts/package'), [scratch()]))
    .out.trim()
    .split('\n');
  return paths;
}

test('the release archive ships a game to the web, and the converter page is released', () => {
  const cwd = scratch();
  succeeded(run('tar', ['--extract', '--strip-components=1', '--file', released()[0]], { cwd }));
  succeeded(run('bin/greengames', ['empaquetar', inRoot('examples/isla'), '--web', 'isla.zip'], { cwd }));
  const listed = succeeded(run('cmake', ['-E', 'tar', 'tf', 'isla.zip'], { cwd })).out;
  assert.equal(listed, 'game.ggx\nindex.html\nlicenses.txt\nplayer.js\nplayer.wasm\n');
  assert.match(fs.readFileSync(path.join(released()[2], 'index.html'), 'utf8'), /converter/);
});

test("a site replaces an earlier one, and nothing of anyone else's", () => {
  const folder = writeFiles(scratch(), { 'index.html': 'mine', 'notes.txt': 'mine' });
  const ship = () => inNode('empaquetar', inRoot('examples/isla'), '--web', folder);
  assert.match(ship().out, /GB807/);
  assert.deepEqual(fs.readdirSync(folder), ['index.html', 'notes.txt']);
  fs.rmSync(path.join(folder, 'index.html'));
  succeeded(ship());
  succeeded(ship());
  assert.equal(fs.readdirSync(folder).length, 6);
});

test('installed in an empty folder, it runs the commands of its guide, and its types check', () => {
  const cwd = writeFiles(scratch(), { 'package.json': { type: 'module' }, 'heroe.fbx': pyramidFbx });
  succeeded(run('npm', ['install', '--offline', '--silent', released()[1]], { cwd }));
  const guide = fs.readFileSync(inRoot('docs/guides/node.md'), 'utf8');
  const commands = guide.match(/^npx greengames .*/gm);
  assert.ok(commands.length > 3);
  for (const line of commands) succeeded(run('sh', ['-c', line], { cwd }));
  assert.match(fs.readFileSync(path.join(cwd, 'mi-juego.html'), 'utf8'), /data-file="player.wasm"/);
  succeeded(native('validar', path.join(cwd, 'mi-juego.ggx')));

  fs.writeFileSync(path.join(cwd, 'use.js'), /```js\n(.*?)```/s.exec(guide)[1]);
  assert.match(succeeded(run(process.execPath, ['use.js'], { cwd })).out, /6 true/);
  const types = ['--typeRoots', inRoot('web/node_modules/@types'), '--types', 'node', '--skipLibCheck'];
  succeeded(
    run(
      'tsc',
      [
        '--noEmit',
        '--strict',
        '--allowJs',
        '--checkJs',
        '--module',
        'node16',
        '--target',
        'es2022',
        ...types,
        'use.js',
      ],
      { cwd },
    ),
  );
});

test('convert takes options, companions and a profile of its own', async () => {
  const texture = fs.readFileSync(inRoot('examples/wardrobe/amber.png'));
  const obj = Buffer.from('mtllib m.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl a\nf 1/1 2/1 3/1\n');
  const files = { 'm.mtl': Buffer.from('newmtl a\nmap_Kd maps\\Año.png\n'), 'maps\\Año.png': texture };
  const textured = await convert(obj, { name: '-A.OBJ', files, height: 3 });
  assert.deepEqual([textured.warnings, textured.asset.size[1]], [[], 3]);
  assert.ok(Buffer.from(textured.glb).includes('image/'));

  const { glb, asset } = await convert(robot, {
    name: 'robot.glb',
    profile: 'greengames',
    clips: ['caminar', 'saltar'],
    inPlace: true,
  });
  assert.deepEqual(
    asset.clips.map(({ name }) => name),
    ['caminar', 'saltar'],
  );
  assert.deepEqual(await validate(glb), { ok: true, diagnostics: [] });
  const { diagnostics } = await validate(robot, { profile: { base: 'gltf', triangulos: 10 } });
  assert.equal(diagnostics.map(({ code }) => code).join(), 'GB712');
});

test('bad input is refused with the message of the command line, and work can be cancelled', async () => {
  const cut = robot.subarray(0, 500);
  const [said] = native(
    'convertir',
    path.join(writeFiles(scratch(), { 'a.glb': cut }), 'a.glb'),
    '-o',
    scratch(),
    '--json',
  ).json.diagnostics;
  await assert.rejects(
    convert(cut, { name: 'a.glb' }),
    (error) => error instanceof GreengamesError && error.message.includes(said.message),
  );
  await assert.rejects(convert(robot, { name: 'a.glb', triangels: 9 }), /--triangles/);
  await assert.rejects(convert('a.glb', { name: 'a.glb' }), TypeError);
  await assert.rejects(convert(robot, { name: 'a.glb', triangles: 500, signal: AbortSignal.timeout(50) }), {
    name: 'TimeoutError',
  });
  await assert.rejects(simulate(cut), GreengamesError);
  assert.equal((await validate(cut)).ok, false);
});

test('simulate gives the state, and a script that is stuck is ended', async () => {
  const match = await simulate(packed("console.log('hola')"), {
    inputs: { entradas: [{ cuadro: 1, mover: [0, 1] }] },
    ticks: 60,
  });
  assert.deepEqual([match.ok, match.log[0].text, Math.round(match.player.position[2])], [true, 'hola', 5]);
  await assert.rejects(simulate(packed("const text = 'a'.repeat(3e7); for (;;) text.indexOf('ab');")), /GB774/);
});

test('what draws says where to find it', () => {
  const outcome = inNode('jugar', inRoot('examples/isla'));
  assert.equal(outcome.status, 1);
  assert.match(outcome.out, /release archive/);
  assert.equal(inNode('validar', '--sin-sentido').status, 2);
});

test('imports at once lose no credit, and what a killed one left is cleared', async () => {
  const folder = writeFiles(scratch(), Object.fromEntries([...'abcd'].map((id) => [`${id}.fbx`, pyramidFbx])));
  const game = writeGame('', {}, { 'modelos/.gg-staged-99999999-a': 'left' });
  const words = (id) => [
    inRoot('build/web/package/lib/cli.js'),
    'importar',
    `${folder}/${id}.fbx`,
    '--juego',
    game,
    '--autor',
    id,
    '--licencia',
    'MIT',
  ];
  await Promise.all([...'abcd'].map((id) => once(spawn(process.execPath, words(id)), 'exit')));
  assert.deepEqual(
    JSON.parse(fs.readFileSync(`${game}/creditos.json`))
      .map(({ autor }) => autor)
      .sort(),
    [...'abcd'],
  );
  assert.deepEqual(
    fs.readdirSync(`${game}/modelos`).filter((name) => !/^[a-d]\./.test(name)),
    [],
  );
  assert.match(inNode('convertir', `${folder}/a.fbx`, '-o', `${game}/modelos/a.glb`).out, /GB807/);
});

test("Windows' paths reach the module and come back", async () => {
  const { code } = transformSync(fs.readFileSync(inRoot('web/source/npm/paths.ts'), 'utf8'), { loader: 'ts' });
  const { toModule, fromModule } = await import(`data:text/javascript,${encodeURIComponent(code)}`);
  for (const [given, inside] of [
    ['C:\\Mis juegos\\a.fbx', '/C:/Mis juegos/a.fbx'],
    ['\\\\nas\\arte\\a', '/UNC/nas/arte/a'],
    ['..\\a', '../a'],
    ['d:\\', '/d:/'],
  ]) {
    assert.equal(toModule(given, path.win32), inside);
    assert.equal(path.win32.normalize(fromModule(inside, path.win32)), given);
  }
});
