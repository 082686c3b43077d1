import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import khronos from 'gltf-validator';
import { keep, open, phone, pixelsOf, serve, shareDiffering, withChromium } from './browser.js';
import {
  inRoot,
  native,
  pyramidFbx,
  run,
  scratch,
  shared,
  succeeded,
  withShared,
  writeFiles,
  writeGame,
} from './support.js';

const address = serve(inRoot('build/web/converter'));
const wide = { viewport: { width: 1280, height: 900 } };
const idle = (page) => page.locator('#working').waitFor({ state: 'hidden', timeout: 90_000 });

/** Drags files or folders in from the desktop. */
async function drop(page, ...files) {
  const device = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await device.send('Input.dispatchDragEvent', { type, x: 100, y: 200, data });
  await page.locator('#chosen', { hasText: path.basename(files[0]) }).waitFor();
  await idle(page);
}

async function download(page) {
  const [saved] = await Promise.all([page.waitForEvent('download'), page.locator('#download').press('Enter')]);
  const glb = fs.readFileSync(await saved.path());
  assert.equal((await khronos.validateBytes(glb)).issues.numErrors, 0);
  return glb;
}

function nativeGlb(source, ...options) {
  const target = path.join(scratch(), 'a.glb');
  succeeded(native('convertir', source, '-o', target, ...options));
  return fs.readFileSync(target);
}

test(
  'a bad file gets the message of the command line, and then a dropped FBX converts',
  withChromium,
  async (context) => {
    const folder = writeFiles(scratch(), { '<b>bad.fbx': pyramidFbx.slice(0, 200), 'Pirámide.FBX': pyramidFbx });
    const page = await open(context, address, wide);
    await keep(page, 'converter-start');
    await drop(page, `${folder}/<b>bad.fbx`);
    const [said] = native('convertir', `${folder}/<b>bad.fbx`, '-o', scratch(), '--json').json.diagnostics;
    assert.ok((await page.innerText('#notices')).includes(`${said.code}: ${said.message}`));
    assert.match(await page.innerText('#notices'), /^<b>bad.fbx/);
    await keep(page, 'converter-error');
    await drop(page, `${folder}/Pirámide.FBX`);
    assert.equal(await page.innerText('#notices'), '');
    assert.ok((await download(page)).equals(nativeGlb(`${folder}/Pirámide.FBX`)));
  },
);

test("an artist's character converts", { ...withChromium, ...(shared ? {} : withShared) }, async (context) => {
  const source = path.join(shared, 'corpus/kit/pab/arnaud.fbx');
  const page = await open(context, address, wide);
  await page.selectOption('[name=perfil]', 'web');
  await drop(page, source);
  assert.ok((await download(page)).equals(nativeGlb(source, '--perfil', 'web')));
});

test('by keyboard, the sample is reduced and shown beside its source, moving', withChromium, async (context) => {
  const page = await open(context, address, wide);
  for (const key of ['Tab', 'Tab', 'Tab', 'Enter']) await page.keyboard.press(key);
  await page.locator('#download').waitFor();
  await page.fill('[name=triangulos]', '1,200');
  await page.keyboard.press('Enter');
  await page.locator('#figures tr', { hasText: /triangles\s*3,652\s*1,[12]\d\d\s*1,200/ }).waitFor({ timeout: 90_000 });
  await idle(page);
  await page.selectOption('#clip', 'saludar');
  await page.locator('#comparison').press('ArrowLeft');
  await page.waitForTimeout(1000);
  const { x, y, width, height } = await page.locator('#comparison').boundingBox();
  const half = async (side) =>
    pixelsOf(
      page,
      await page.screenshot({
        clip: { x: x + (side * width) / 2 + 20, y: y + 50, width: width / 2 - 40, height: height - 70 },
      }),
    );
  assert.ok(shareDiffering(await half(1), await half(1)) > 0.001, 'the clip plays');
  await page.click('#pause');
  await page.waitForTimeout(500);
  const [source, result] = [await half(0), await half(1)];
  assert.ok(
    shareDiffering(
      source,
      source.map((_, at) => source[at % 4]),
    ) > 0.05,
    'something is drawn',
  );
  assert.ok(shareDiffering(source, result) < 0.05, 'both stand alike');
  await keep(page, 'converter-result', { fullPage: true });

  await page.fill('[name=triangulos]', '700');
  await page.keyboard.press('Enter');
  await page.click('#cancel');
  await page.fill('[name=triangulos]', 'many');
  await page.keyboard.press('Enter');
  await page.locator('#notices', { hasText: 'GB803' }).waitFor();
});

test(
  'a folder and a zip bring their textures, and formats that need a helper convert',
  withChromium,
  async (context) => {
    const kit = writeFiles(path.join(scratch(), 'kit'), {
      'a.obj': 'mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl a\nf 1/1 2/1 3/1\n',
      'a.mtl': 'newmtl a\nmap_Kd maps/amber.png\n',
      'maps/amber.png': fs.readFileSync(inRoot('examples/wardrobe/amber.png')),
      'b.stl':
        'solid b\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\nendloop\nendfacet\nendsolid\n',
    });
    succeeded(run('cmake', ['-E', 'tar', 'cf', '../pack.zip', '--format=zip', '.'], { cwd: kit }));
    const page = await open(context, address, wide);
    for (const dropped of [kit, path.join(kit, '../pack.zip')]) {
      await drop(page, dropped);
      assert.equal(await page.innerText('#notices'), '', dropped);
      assert.deepEqual(await page.locator('#model option').allInnerTexts(), ['a.glb', 'b.glb']);
      assert.ok((await download(page)).equals(nativeGlb(`${kit}/a.obj`)));
    }
  },
);

test('it fits a phone, and a dropped game plays', withChromium, async (context) => {
  const page = await open(context, address, phone);
  await page.tap('#sample');
  await page.locator('#download').waitFor();
  await page.waitForTimeout(1500);
  await keep(page, 'converter-phone', { fullPage: true });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), phone.viewport.width);

  const game = writeGame("mundo.cadaCuadro(() => jugador.posicion[2] > 1 && console.log('walked'));");
  succeeded(native('empaquetar', game));
  await drop(page, `${game}.ggx`);
  await Promise.all([page.waitForEvent('console', (line) => line.text().includes('walked')), page.keyboard.down('w')]);
});
