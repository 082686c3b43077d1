// WebAssembly gives what the native programs give.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { simulate } from '../../build/web/package/lib/index.js';
import { nativeRecording, randomInputs, randomPackage, randomTicks } from './random-games.js';
import {
  inNode,
  inRoot,
  isThorough,
  native,
  pyramidFbx,
  scratch,
  shared,
  succeeded,
  withShared,
  writeFiles,
  writeGame,
} from './support.js';

test('random games have the same hash on every tick', async () => {
  const game = fs.readFileSync(randomPackage());
  const differing = [];
  for (let seed = 1; seed <= (isThorough ? 100 : 10); seed++) {
    const { hashes } = JSON.parse((await simulate(game, { inputs: randomInputs(seed), ticks: randomTicks })).recording);
    const tick = nativeRecording(seed).hashes.findIndex((hash, at) => hash !== hashes[at]);
    if (tick >= 0) differing.push({ seed, tick });
  }
  assert.deepEqual(differing, []);
});

test('the examples replay in each what the other recorded', () => {
  for (const [game, inputs] of [
    ['isla', 'ruta'],
    ['cripta', 'ganar'],
  ]) {
    for (const [recorder, checker] of [
      [native, inNode],
      [inNode, native],
    ]) {
      const [folder, recording] = [inRoot('examples', game), path.join(scratch(), 'match.json')];
      succeeded(recorder('simular', folder, '--entradas', `${folder}/pruebas/${inputs}.json`, '--grabar', recording));
      assert.match(succeeded(checker('simular', folder, '--comprobar', recording)).out, /are as recorded/);
    }
  }
});

test('scripts have the same built-ins', () => {
  const game =
    writeGame(`const samples = { iterator: [].values(), generator: (function* () {})(), typed: new Uint8Array() };
    const names = new Map([[globalThis, ''], ...Object.entries(samples).map(([name, value]) => [value, name])]);
    for (const [holder, name] of names) {
      const inner = Reflect.ownKeys(holder).map((key) => [String(key), Object.getOwnPropertyDescriptor(holder, key).value]).sort(([a], [b]) => (a < b ? -1 : 1));
      for (const [key, value] of [...inner, ['^', Object.getPrototypeOf(holder)]]) {
        console.log(name + '.' + key);
        if (Object(value) === value && !names.has(value)) names.set(value, name + '.' + key);
      }
    }`);
  const [ours, theirs] = [native, inNode].map(
    (program) =>
      new Set(succeeded(program('simular', game, '--cuadros', '0', '--json')).json.log.map(({ text }) => text)),
  );
  ours.delete('iterator.^.^.Symbol(Symbol.toStringTag)'); // Every iterator hides it with a tag of its own.
  assert.deepEqual(
    [...ours].filter((name) => !theirs.has(name)).concat([...theirs].filter((name) => !ours.has(name))),
    [],
  );
});

test('scripts end alike', () => {
  for (const [script, code] of [
    ['const f = (n) => n && f(n - 1) + 1; f(2000); const g = (n) => n && [n - 1].forEach(g); g(750);', undefined],
    ['const f = () => { try { f(); } catch {} }; mundo.despues(0.1, f);', 'GB776'],
    ["mundo.despues(0.1, () => JSON.parse('['.repeat(1e6)));", 'GB776'],
    ['mundo.despues(0.1, () => { for (;;); });', 'GB774'],
    ['const all = []; mundo.despues(0.1, () => { for (;;) all.push([1, 2]); });', 'GB775'],
    ['mundo.despues(0.1, () => jugador.volar());', 'GB773'],
  ]) {
    const game = writeGame(script);
    const [ours, theirs] = [native, inNode].map(
      (program) => program('simular', game, '--cuadros', '20', '--json').json,
    );
    assert.deepEqual([theirs.diagnostics[0]?.code, theirs.ticks, theirs.hash], [code, ours.ticks, ours.hash], script);
  }
});

/** The files that differ between the games that the two make of a source. */
function differences(source, ...options) {
  const [ours, theirs] = [native, inNode].map((program) => {
    const game = path.join(scratch(), 'game');
    const { assets = [], diagnostics } = program('importar', source, '--juego', game, '--json', ...options).json;
    return {
      codes: diagnostics.map(({ code }) => code),
      files: assets.map((asset) => fs.readFileSync(path.join(game, asset.path))),
    };
  });
  assert.deepEqual(theirs.codes, ours.codes, source);
  assert.ok(ours.files.length > 0, `${source} gave nothing`);
  return ours.files.every((bytes, index) => bytes.equals(theirs.files[index])) ? [] : [source];
}

test('our own models import to the same bytes', () => {
  const folder = writeFiles(scratch(), {
    'pyramid.fbx': pyramidFbx,
    'a.stl':
      'solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\nendloop\nendfacet\nendsolid\n',
    'b.ply':
      'ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\nelement face 1\nproperty list uchar int vertex_indices\nend_header\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2\n',
  });
  const robot = inRoot('examples/robot/robot.glb');
  assert.deepEqual(
    [
      ...differences(folder),
      ...differences(robot, '--alto', '1', '--girar', '33', '--colision', 'compuesta'),
      ...differences(robot, '--triangulos', '900', '--peso', '90KB'),
      ...differences(inRoot('examples/wardrobe/robot.fo3d'), '--capas', '0=1,1=1,3=1'),
    ],
    [],
  );
});

test('the corpus imports to the same bytes', withShared, () => {
  const folder = path.join(shared, 'corpus/models');
  const models = fs
    .readdirSync(folder, { recursive: true })
    .filter((name) => /\.(glb|gltf|fbx|obj)$/i.test(name))
    .sort();
  const importable = models.filter(
    (name, index) =>
      (isThorough || index % 6 === 0) && native('info', path.join(folder, name), '--json').json.size?.some(Boolean),
  );
  assert.ok(importable.length > 4);
  assert.deepEqual(
    importable.flatMap((name) => differences(path.join(folder, name))),
    [],
  );
});

test('the corpus has no kind of source that only the native programs read', withShared, () => {
  const kinds = new Map();
  for (const name of fs.readdirSync(path.join(shared, 'corpus'), { recursive: true }).sort()) {
    const kind = /\.(dae|x|3ds|stl|ply|vrm|tiff?|webp|tga|bmp|jpg|wav|mp3|ogg|flac|opus)$/i
      .exec(name)?.[1]
      .toLowerCase();
    if (kind && !kinds.has(kind)) kinds.set(kind, path.join(shared, 'corpus', name));
  }
  for (const source of kinds.values()) {
    const [ours, theirs] = [native, inNode].map(
      (program) => program('importar', source, '--juego', path.join(scratch(), 'game'), '--json').json,
    );
    assert.deepEqual(
      [theirs.ok, theirs.assets?.[0]?.triangles, theirs.assets?.[0]?.path],
      [ours.ok, ours.assets?.[0]?.triangles, ours.assets?.[0]?.path],
      source,
    );
  }
});
