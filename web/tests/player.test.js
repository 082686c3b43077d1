import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import {
  desktop,
  keep,
  launch,
  onPath,
  open,
  phone,
  pixelsOf,
  serve,
  shareDiffering,
  ship,
  withChromium,
} from './browser.js';
import { nativeRecording, randomPackage } from './random-games.js';
import { inNode, inRoot, native, scratch, succeeded, writeFiles, writeGame } from './support.js';

const cripta = inRoot('examples/cripta');
const winning = JSON.parse(fs.readFileSync(`${cripta}/pruebas/ganar.json`, 'utf8'));
const state = (page) => page.evaluate(() => greengames.state());
const replay = (page, ...given) => page.evaluate((words) => greengames.replay(...words), given);
const until = (page, condition, argument) => page.waitForFunction(condition, argument, { timeout: 30_000 });
const ticksPass = async (page, count = 10) =>
  until(page, (tick) => greengames.state().ticks >= tick, (await state(page)).ticks + count);
const said = (page, text) => page.waitForEvent('console', (line) => line.text().includes(text));

async function play(context, address, device) {
  const page = await open(context, address, device);
  await page.evaluate(() => greengames.ready);
  return page;
}

test('the player is within 1.5 MB of gzip', () => {
  const folder = inRoot('build/web/player');
  const bytes = fs
    .readdirSync(folder)
    .reduce((sum, name) => sum + gzipSync(fs.readFileSync(path.join(folder, name)), { level: 9 }).length, 0);
  assert.ok(bytes <= 1_500_000, `${bytes} bytes`);
});

test('from a sub-folder and from disk, cripta is won, and looks as captura draws it', withChromium, async (context) => {
  const expected = succeeded(native('simular', cripta, '--entradas', `${cripta}/pruebas/ganar.json`, '--json')).json;
  const picture = path.join(scratch(), 'native.png');
  succeeded(
    native(
      'captura',
      cripta,
      '--entradas',
      `${cripta}/pruebas/ganar.json`,
      '--tiempo',
      '33.5',
      '--seguir',
      '--tamano',
      '640x360',
      '--salida',
      picture,
    ),
  );
  for (const address of [serve(ship(cripta)), pathToFileURL(ship(cripta, 'Cripta.HTML')).href]) {
    const page = await play(context, address);
    assert.ok(new Set(await pixelsOf(page, await page.screenshot())).size > 100, 'the first frame shows');
    await keep(page, 'title');
    const { ticks, hash, player } = expected;
    assert.deepEqual(await replay(page, winning, ticks), { ticks, hash, player });
    await replay(page, winning, 2010);
    await page.waitForTimeout(500);
    await keep(page, 'won');
    assert.ok(
      shareDiffering(await pixelsOf(page, await page.screenshot()), await pixelsOf(page, fs.readFileSync(picture))) <
        0.005,
    );
    await assert.rejects(replay(page, { entradas: [{ cuadro: 1, pulsar: ['volar'] }] }, 5), /atacar, usar/);
  }
});

test(
  'a wardrobe imported in Node has the native bytes, and dresses an actor in the page',
  withChromium,
  async (context) => {
    const [ours, theirs] = [native, inNode].map((program) => {
      const game = writeGame(`mundo.despues(0.05, () => {
      mundo.crearActor({ posicion: [0, 0, 5], apariencia: { modelo: 'robot', capas: { Skin: 'Amber', Hat: 'HardHat', Jacket: 'Parka' } } });
      camara.fijar({ posicion: [1, 1.6, 7.5], mirarA: [0, 1.1, 5] });
    });`);
      succeeded(
        program('importar', inRoot('examples/wardrobe/robot.fo3d'), '--juego', game, '--vestuario', 'Skin,Hat,Jacket'),
      );
      return game;
    });
    for (const file of ['vestuarios/robot.json', 'modelos/robot.glb', 'modelos/robot-vestuario-1.glb'])
      assert.ok(fs.readFileSync(path.join(ours, file)).equals(fs.readFileSync(path.join(theirs, file))), file);

    const picture = path.join(scratch(), 'native.png');
    succeeded(native('captura', ours, '--tiempo', '0.5', '--seguir', '--tamano', '640x360', '--salida', picture));
    const page = await play(context, serve(ship(theirs)));
    await replay(page, { entradas: [] }, 30);
    await page.waitForTimeout(500);
    await keep(page, 'wardrobe');
    // The page also shows a hint of the controls, along the bottom.
    const above = async (png) => (await pixelsOf(page, png)).slice(0, 640 * 320 * 4);
    assert.ok(shareDiffering(await above(await page.screenshot()), await above(fs.readFileSync(picture))) < 0.005);
  },
);

test('random games have the native hashes in Chromium', withChromium, async (context) => {
  const page = await play(context, serve(ship(randomPackage())));
  for (const seed of [1, 2, 3, 4, 5]) {
    const recording = nativeRecording(seed);
    assert.equal((await replay(page, recording)).hash, recording.hashes.at(-1), `seed ${seed}`);
  }
});

const firefox = onPath('xvfb-run') && onPath('firefox-esr', 'firefox');
test('and in Firefox, inside a frame', {
  skip: firefox ? false : 'needs Firefox and Xvfb',
  timeout: 180_000,
}, async (context) => {
  const recordings = [6, 7, 8, 9, 10].map(nativeRecording);
  const folder = writeFiles(ship(randomPackage()), {
    'outer.html': `<iframe src="index.html"></iframe><script>onload = async () => {
      const hashes = [];
      try { for (const each of ${JSON.stringify(recordings)}) hashes.push((await frames[0].greengames.replay(each)).hash); } catch (error) { hashes.push(String(error)); }
      fetch('.', { method: 'POST', body: JSON.stringify(hashes) });
    };</script>`,
  });
  // It looks up no names, so it reaches nothing but this machine.
  const preferences = {
    'webgl.force-enabled': true,
    'network.dns.disabled': true,
    'network.captive-portal-service.enabled': false,
    'datareporting.policy.dataSubmissionEnabled': false,
  };
  const profile = writeFiles(scratch(), {
    'user.js': Object.entries(preferences)
      .map(([name, value]) => `user_pref("${name}", ${value});\n`)
      .join(''),
  });
  const answer = await new Promise((resolve) => {
    const words = [
      '--auto-servernum',
      firefox,
      '--no-remote',
      '--profile',
      profile,
      `${serve(folder, resolve)}outer.html`,
    ];
    const program = spawn('xvfb-run', words, {
      detached: true,
      stdio: 'ignore',
      env: { ...process.env, HOME: profile, LIBGL_ALWAYS_SOFTWARE: '1' },
    });
    context.after(() => process.kill(-program.pid, 'SIGKILL'));
  });
  assert.deepEqual(
    JSON.parse(answer),
    recordings.map(({ hashes }) => hashes.at(-1)),
  );
});

test('keys play, sound starts with them, and the saved recording checks natively', withChromium, async (context) => {
  const before = () => {
    const { start } = AudioBufferSourceNode.prototype;
    window.loudest = 0;
    AudioBufferSourceNode.prototype.start = function (...given) {
      window.loudest = Math.max(window.loudest, ...this.buffer.getChannelData(0));
      return start.apply(this, given);
    };
  };
  const page = await play(context, serve(ship(cripta)), { ...desktop, before });
  assert.equal(await page.evaluate(() => loudest), 0);
  await page.keyboard.press('Enter');
  await ticksPass(page);
  await page.keyboard.down('w');
  await until(page, () => greengames.state().player.position[2] > 2);
  await page.keyboard.up('w');
  await page.keyboard.press('Space');
  await until(page, () => greengames.state().player.position[1] > 0.5);
  await until(page, () => loudest > 0.05);
  await keep(page, 'playing');

  await page.keyboard.press('Escape', { delay: 100 });
  await page.waitForTimeout(300);
  const paused = await state(page);
  for (const key of ['ArrowDown', 'ArrowDown', 'ArrowDown']) await page.keyboard.press(key, { delay: 100 });
  await keep(page, 'pause');
  const [saved] = await Promise.all([page.waitForEvent('download'), page.keyboard.press('Enter', { delay: 100 })]);
  assert.equal(saved.suggestedFilename(), 'cripta.partida.json');
  assert.equal(
    succeeded(native('simular', cripta, '--comprobar', await saved.path(), '--json')).json.hash,
    paused.hash,
  );
  await page.keyboard.press('ArrowUp', { delay: 100 });
  await page.keyboard.press('Enter', { delay: 100 });
  await until(page, () => document.fullscreenElement);
});

test('fingers choose, walk and jump on a phone', withChromium, async (context) => {
  const page = await play(context, serve(ship(cripta)), phone);
  await keep(page, 'phone-title');
  const device = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => device.send('Input.dispatchTouchEvent', { type, touchPoints });
  await page.touchscreen.tap(195, 596);
  await ticksPass(page);
  await touch('touchStart', { x: 80, y: 560 });
  await touch('touchMove', { x: 80, y: 480 });
  await until(page, () => greengames.state().player.position[2] > 2);
  await keep(page, 'phone-playing');
  await touch('touchEnd');
  await page.touchscreen.tap(340, 650);
  await until(page, () => greengames.state().player.position[1] > 0.5);
});

test('a gamepad and the mouse play', withChromium, async (context) => {
  const game = writeGame("entrada.alPulsar('usar', () => console.log('used'));", {
    acciones: { usar: ['mandoRT', 'raton2'] },
  });
  const before = () => {
    window.pad = { mapping: 'standard', axes: [0, 0, 0, 0], buttons: [] };
    navigator.getGamepads = () => [null, window.pad];
  };
  const page = await play(context, serve(ship(game)), { ...desktop, before });
  await Promise.all([said(page, 'used'), page.mouse.click(300, 100, { button: 'right' })]);
  await ticksPass(page);
  await Promise.all([
    said(page, 'used'),
    page.evaluate(() => {
      pad.buttons[7] = { pressed: true, value: 1 };
    }),
  ]);
  await page.mouse.down();
  await page.mouse.move(630, 100, { steps: 5 });
  await page.mouse.up();
  await ticksPass(page);
  await page.evaluate(() => {
    pad.axes[1] = -1;
  });
  await until(page, () => greengames.state().player.position[0] < -3);
});

test('it follows its size, pauses when hidden, and survives a lost context', withChromium, async (context) => {
  const before = () => {
    const Original = Worker;
    const keepContext =
      'const get = OffscreenCanvas.prototype.getContext; OffscreenCanvas.prototype.getContext = function (...given) { return (self.gl = get.apply(this, given)); };';
    window.Worker = class extends Original {
      constructor(address) {
        super(URL.createObjectURL(new Blob([`${keepContext} importScripts('${address}');`])));
      }
    };
  };
  const page = await play(context, serve(ship(writeGame("interfaz.menu('m', ['Hola'], () => {});"))), {
    ...desktop,
    deviceScaleFactor: 1.5,
    before,
  });
  const [worker] = page.workers();
  await page.setViewportSize({ width: 300, height: 200 });
  await ticksPass(page);
  assert.deepEqual(await worker.evaluate(() => [gl.drawingBufferWidth, gl.drawingBufferHeight]), [450, 300]);

  await page.waitForTimeout(1500);
  const picture = await pixelsOf(page, await page.screenshot());
  await worker.evaluate(() => {
    self.loser = gl.getExtension('WEBGL_lose_context');
    loser.loseContext();
  });
  await page.waitForTimeout(300);
  await worker.evaluate(() => loser.restoreContext());
  await ticksPass(page, 30);
  assert.ok(shareDiffering(picture, await pixelsOf(page, await page.screenshot())) < 0.002);

  await page.evaluate(() => {
    Object.defineProperty(document, 'hidden', { value: true });
    document.dispatchEvent(new Event('visibilitychange'));
  });
  await page.waitForTimeout(400);
  const { ticks } = await state(page);
  await page.waitForTimeout(400);
  assert.equal((await state(page)).ticks, ticks);
});

test('each failure gets a plain message', withChromium, async (context) => {
  const message = async (address, device) => {
    const page = await open(context, address, device);
    await page.locator('#message').waitFor();
    await keep(page, 'failure');
    return page.innerText('#message');
  };
  const site = ship(writeGame(''));
  assert.match(
    await message(serve(site), {
      browser: await launch('--disable-3d-apis', '--disable-gpu', '--disable-software-rasterizer'),
    }),
    /WebGL 2/,
  );
  assert.match(await message(pathToFileURL(`${site}/index.html`).href), /web server/);
  fs.truncateSync(`${site}/game.ggx`, 40);
  assert.match(await message(serve(site)), /game.ggx: error GB783/);
  fs.rmSync(`${site}/game.ggx`);
  assert.match(await message(serve(site)), /game.ggx could not be loaded/);
  assert.match(
    await message(
      serve(
        ship(writeGame("const text = 'a'.repeat(3e7); mundo.despues(0.2, () => { for (;;) text.indexOf('ab'); });")),
      ),
    ),
    /GB774/,
  );

  assert.match(
    await message(serve(ship(writeGame('const f = () => { try { f(); } catch {} }; mundo.despues(0.1, f);')))),
    /nest too deeply/,
  );

  const page = await play(
    context,
    serve(ship(writeGame('const f = (n) => n && f(n - 1) + 1; f(800);\nmundo.despues(0.1, () => null.x);'))),
  );
  await until(page, () => greengames.state().failure);
  await page.waitForTimeout(300);
  await keep(page, 'script-error');
  assert.match(await page.innerText('body'), /principal.js:2:.*GB773/);
});

test("a game's title stays text, and its script reaches nothing of the page", withChromium, async (context) => {
  const titulo = '</title><script>window.ran = 1</script> & <!--files--> $&';
  const game = writeGame(
    "mundo.cada(0.1, () => console.log('%c', ['window', 'self', 'fetch', 'postMessage'].map((name) => typeof Function('return this')()[name]).join()));",
    { titulo },
  );
  const page = await play(context, pathToFileURL(ship(game, 'a.html')).href);
  assert.deepEqual(await page.evaluate(() => [document.title, window.ran]), [titulo, undefined]);
  await said(page, '%c undefined,undefined,undefined,undefined');
});
