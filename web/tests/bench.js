// usage: node web/tests/bench.js, after scripts/build programs and scripts/build-web
// Times the WebAssembly build beside the native one, and beside glTF-Transform where that is on PATH.
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { onPath, open, serve, ship } from './browser.js';
import { randomPackage } from './random-games.js';
import { inNode, inRoot, native, run, scratch, shared, succeeded, writeGame } from './support.js';

/** The median milliseconds of each job, taken in turn. */
async function sideBySide(rounds, ...jobs) {
  const times = jobs.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, job] of jobs.entries()) {
      const start = performance.now();
      await job();
      times[index].push(performance.now() - start);
    }
  }
  return times.map((each) => each.sort((a, b) => a - b)[rounds >> 1]);
}

const crowd = (fisica, move) =>
  writeGame(`for (let i = 0; i < 300; i++) {
    const home = [(i % 18) * 2.5 - 22, 0.5, Math.floor(i / 18) * 2.5 - 21];
    const piece = mundo.crearPieza({ forma: 'caja', posicion: home, tamano: [1, 1, 1], material: 'rojo', fisica: ${fisica} });
    mundo.cadaCuadro(() => { const a = mundo.tiempo * 2 + i; ${move} });
  }`);

test('a tick', async () => {
  const games = [
    ['cripta', inRoot('examples/cripta'), 20_000],
    ['a random game', randomPackage(), 4000],
    ['300 bodies', crowd(true, 'piece.velocidad = [Math.cos(a), piece.velocidad[1], Math.sin(a)];'), 3000],
    ['300 scripted pieces', crowd(false, 'piece.posicion = home.with(1, 1 + Math.sin(a));'), 5000],
  ];
  for (const [name, game, ticks] of games) {
    // What the second half adds, so that starting and compiling do not count.
    const jobs = [native, inNode].flatMap((program) =>
      [ticks, ticks / 2].map(
        (count) => () => succeeded(program('simular', game, '--cuadros', `${count}`, '--hilos', '1')),
      ),
    );
    const [ours, oursHalf, theirs, theirsHalf] = await sideBySide(3, ...jobs);
    console.log(
      `${name}: ${(((ours - oursHalf) / ticks) * 2000).toFixed(0)} us natively, and ${((theirs - theirsHalf) / (ours - oursHalf)).toFixed(2)} times that in Node`,
    );
  }
});

test('converting characters', { skip: !shared || !onPath('gltf-transform') }, async () => {
  const output = path.join(scratch(), 'a.glb');
  for (const name of [
    'cesium-man',
    'fox',
    'godot-player',
    'kaykit-knight',
    'kaykit-mage',
    'kenney-character',
    'm2m-dragon',
    'quaternius-adventurer',
    'quaternius-mech-leela',
  ]) {
    const folder = path.join(shared, 'corpus/models', name);
    const source = path.join(
      folder,
      fs.readdirSync(folder).find((file) => /\.gl(b|tf)$/.test(file)),
    );
    const [plain, copy, ours, theirs] = await sideBySide(
      3,
      () => succeeded(inNode('convertir', source, '-o', output)),
      () => succeeded(run('gltf-transform', ['copy', source, output])),
      () => succeeded(inNode('convertir', source, '-o', output, '--perfil', 'web')),
      () =>
        succeeded(
          run('gltf-transform', [
            'optimize',
            source,
            output,
            '--compress',
            'meshopt',
            '--texture-compress',
            'webp',
            '--simplify',
            'false',
          ]),
        ),
    );
    console.log(
      `${name}: gltf ${plain.toFixed(0)} ms, ${(copy / plain).toFixed(2)}x copy; web ${ours.toFixed(0)} ms, ${(theirs / ours).toFixed(2)}x optimize`,
    );
  }
});

test('showing isla', async (context) => {
  const address = serve(ship(inRoot('examples/isla')));
  for (let round = 0; round < 3; round++) {
    const page = await open(context, address, { viewport: { width: 1280, height: 720 } });
    console.log(
      `first frame after ${await page.evaluate(() => greengames.ready.then(() => Math.round(performance.now())))} ms`,
    );
    await page.goto('about:blank');
  }
});
