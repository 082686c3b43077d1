// A packed game's page. site/site.cpp lists its files in it.
import { type Bytes, messageOf } from '../module/module';
import { Game, type State } from '../stage/game';

const element = <Kind extends HTMLElement>(id: string) => document.getElementById(id) as Kind;
const listed = [...document.querySelectorAll<HTMLScriptElement>('script[data-file]')];
const progress = element<HTMLProgressElement>('progress');
progress.max = listed.reduce((sum, { dataset }) => sum + Number(dataset.bytes), 0);

async function streamOf({ dataset, text }: HTMLScriptElement): Promise<ReadableStream<Bytes>> {
  if (text) {
    const letters = atob(text);
    const packed = new Uint8Array(letters.length);
    for (let at = 0; at < letters.length; at++) packed[at] = letters.charCodeAt(at);
    return new Blob([packed]).stream().pipeThrough(new DecompressionStream('gzip'));
  }
  if (location.protocol === 'file:') {
    throw new Error(
      'A browser opens this folder only from a web server. To play from disk, pack the game as one .html file.',
    );
  }
  const response = await fetch(`${dataset.file}?${dataset.hash}`).catch(() => undefined);
  if (!response?.ok || !response.body)
    throw new Error(`${dataset.file} could not be loaded. Check the connection, and that it lies beside this page.`);
  return response.body;
}

async function load(name: string): Promise<Bytes> {
  const entry = listed.find(({ dataset }) => dataset.file === name);
  if (!entry) throw new Error(`This page is damaged: it lacks ${name}.`);
  const counting = new TransformStream<Bytes, Bytes>({
    transform(part, next) {
      progress.value += part.length;
      next.enqueue(part);
    },
  });
  const whole = new Response((await streamOf(entry)).pipeThrough(counting)).arrayBuffer();
  const bytes = await whole.catch(() => undefined);
  if (!bytes) throw new Error(`${name} is damaged or cut short. Load the page again.`);
  return new Uint8Array(bytes);
}

function showFailure(message: string): void {
  element('cover').hidden = false;
  progress.hidden = true;
  element('message').textContent = message;
}

async function start(): Promise<Game> {
  element('heading').textContent = document.title;
  const [worker, code, bytes] = await Promise.all([
    load('player.js'),
    load('player.wasm').then(WebAssembly.compile),
    load('game.ggx'),
  ]);
  const canvas = element<HTMLCanvasElement>('game');
  const workerAddress = URL.createObjectURL(new Blob([worker], { type: 'text/javascript' }));
  game = new Game(canvas, { workerAddress, code, game: bytes }, showFailure);
  canvas.ariaLabel = await game.ready;
  element('cover').hidden = true;
  canvas.focus({ preventScroll: true });
  return game;
}

let game: Game | undefined;
const started = start();
const ready = started.then(() => {});
ready.catch((error) => showFailure(messageOf(error)));

Object.assign(window, {
  greengames: {
    ready,
    state: (): State | undefined => game?.state,
    replay: async (inputs: object | string, ticks?: number) => (await started).replay(inputs, ticks),
    recording: async () => (await started).recording(),
  },
});
