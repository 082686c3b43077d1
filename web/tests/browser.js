import { once } from 'node:events';
import fs from 'node:fs';
import { createServer } from 'node:http';
import path from 'node:path';
import { after } from 'node:test';
import { chromium } from 'playwright-core';
import { native, scratch, succeeded } from './support.js';

export const onPath = (...names) =>
  names
    .flatMap((name) => process.env.PATH.split(path.delimiter).map((folder) => path.join(folder, name)))
    .find(fs.existsSync);

const executablePath = process.env.CHROMIUM ?? onPath('chromium', 'chromium-browser');
export const withChromium = { skip: executablePath ? false : 'needs Chromium: run scripts/system-packages web' };

export const desktop = { viewport: { width: 640, height: 360 } };
export const phone = { viewport: { width: 390, height: 700 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };

const types = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css' };
const folders = [];
const posts = new Map();
const server = createServer(async (request, response) => {
  const [, , index, ...steps] = decodeURIComponent(new URL(request.url, 'http://localhost').pathname).split('/');
  if (request.method === 'POST') {
    posts.get(Number(index))?.(await new Response(request).text());
    return response.end();
  }
  const file = path.join(folders[index] ?? '', steps.join('/') || 'index.html');
  if (!folders[index] || !fs.existsSync(file)) return response.writeHead(404).end();
  response
    .writeHead(200, { 'content-type': types[path.extname(file)] ?? 'application/octet-stream' })
    .end(fs.readFileSync(file));
});
await once(server.listen(0, '127.0.0.1'), 'listening');

/** Its address, in a sub-folder of a plain host. */
export function serve(folder, onPost) {
  posts.set(folders.length, onPost);
  return `http://127.0.0.1:${server.address().port}/games/${folders.push(folder) - 1}/`;
}

export function ship(game, name = 'site') {
  const target = path.join(scratch(), name);
  succeeded(native('empaquetar', game, '--web', target));
  return target;
}

const browsers = [];
after(async () => {
  server.close().closeAllConnections();
  for (const browser of browsers) await browser.close();
});

export async function launch(...more) {
  const quiet = [
    '--disable-quic',
    '--no-first-run',
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-sync',
  ];
  const mesa = ['--enable-gpu', '--use-gl=angle', '--use-angle=gl-egl', '--ignore-gpu-blocklist'];
  browsers.push(
    await chromium.launch({
      executablePath,
      args: [...quiet, ...mesa, ...more],
      env: { ...process.env, LIBGL_ALWAYS_SOFTWARE: '1' },
    }),
  );
  return browsers.at(-1);
}

let usual;

/** A page that closes with the test, which fails if it threw or asked anything of another origin. */
export async function open(context, address, { browser, before, ...device } = desktop) {
  usual ??= launch();
  const page = await (await (browser ?? (await usual)).newContext(device)).newPage();
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on(
    'request',
    (request) => /^(http:\/\/127\.0\.0\.1:|blob:|data:|file:)/.test(request.url()) || faults.push(request.url()),
  );
  context.after(async () => {
    await page.context().close();
    if (faults.length > 0) throw new Error(faults.join('\n'));
  });
  if (before) await page.addInitScript(before);
  await page.goto(address);
  return page;
}

/** The RGBA bytes of a PNG. */
export function pixelsOf(page, png) {
  return page
    .evaluate(async (text) => {
      const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${text}`)).blob());
      const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
      context.drawImage(image, 0, 0);
      return Array.from(context.getImageData(0, 0, image.width, image.height).data, (level) =>
        String.fromCharCode(level),
      ).join('');
    }, png.toString('base64'))
    .then((letters) => Buffer.from(letters, 'latin1'));
}

/** The share of channels that differ by more than a little. */
export const shareDiffering = (first, second) =>
  first.filter((level, at) => Math.abs(level - second[at]) > 12).length / first.length;

/** With GREENGAMES_SCREENSHOTS set to a folder, the tests leave pictures there to look at. */
export async function keep(page, name, options) {
  if (process.env.GREENGAMES_SCREENSHOTS)
    await page.screenshot({ path: path.join(process.env.GREENGAMES_SCREENSHOTS, `${name}.png`), ...options });
}
