import { type Bytes, messageOf } from '../module/module';
import { download } from '../stage/download';
import { Game } from '../stage/game';
import { Comparison } from './comparison';
import { compile, fetchBytes } from './compile';
import { type Converted, convert } from './converting';
import { readDropped, readPicked } from './dropped';
import { changesOf, noticeOf, plainNotice, rowsOf, sizeText } from './report';

type Files = Map<string, Bytes>;

const element = <Kind extends HTMLElement>(id: string) => document.getElementById(id) as Kind;
const form = element<HTMLFormElement>('options');
const modelChoice = element<HTMLSelectElement>('model');
const clipChoice = element<HTMLSelectElement>('clip');
const progress = element<HTMLProgressElement>('progress');

let files: Files | undefined;
let results: Converted['models'] = [];
/** The same models, with nothing taken out. */
let sources: Converted['models'] = [];
let work = new AbortController();
let comparison: Promise<Comparison> | undefined;
let game: Game | undefined;

const chosen = () => results[modelChoice.selectedIndex];
const complain = (message: string) => element('notices').append(plainNotice(message));

/** One of: start, result, game. */
function showView(name: string): void {
  document.body.dataset.view = name;
}

function showProgress(text?: string, share?: number): void {
  element('working').hidden = text === undefined;
  element('stage').textContent = text ? `${text}…` : '';
  if (share === undefined) progress.removeAttribute('value');
  else progress.value = share;
}

/** Ends whatever was going on, and runs `job` until the next call. */
async function begin(job: (signal: AbortSignal) => Promise<void>): Promise<void> {
  work.abort();
  work = new AbortController();
  const { signal } = work;
  game?.end();
  if (document.body.dataset.view === 'game') showView('start');
  element('notices').replaceChildren();
  showProgress('Loading');
  await job(signal).catch((error) => signal.aborted || complain(messageOf(error)));
  if (!signal.aborted) showProgress();
}

function withComparison(use: (comparison: Comparison) => void): void {
  comparison ??= compile('viewer.wasm').then((code) => new Comparison(element('comparison'), code, complain));
  comparison.then(use, (error) => complain(messageOf(error)));
}

function showClip(): void {
  const clip = chosen()?.asset.clips[clipChoice.selectedIndex - 1];
  const original = sources
    .find(({ name }) => name === chosen()?.name)
    ?.asset.clips.find(({ source }) => source === clip?.source);
  withComparison((view) => {
    view.clip = clip && { result: clip.name, source: original?.name ?? clip.name };
  });
}

function showSource(): void {
  withComparison((view) => view.show('source', sources.find(({ name }) => name === chosen()?.name)?.glb));
  showClip();
}

function showModel(): void {
  const model = chosen();
  showView(model ? 'result' : 'start');
  if (!model) return;
  const { asset, name, glb } = model;
  element('download').textContent = `Download ${name} (${sizeText(glb.length)})`;
  element('figures').replaceChildren(...rowsOf(asset));
  element('changes').replaceChildren(...changesOf(asset));
  clipChoice.replaceChildren(
    new Option('Rest pose'),
    ...asset.clips.map((clip, index) => new Option(clip.name || `Clip ${index + 1}`)),
  );
  clipChoice.selectedIndex = Math.min(asset.clips.length, 1);
  element('clip-field').hidden = asset.clips.length === 0;
  withComparison((view) => view.show('result', glb));
  showSource();
}

async function convertFiles(given: Files, signal: AbortSignal): Promise<void> {
  const options = [...new FormData(form)]
    .filter(([, value]) => String(value).trim())
    .map(([name, value]) => `--${name}=${String(value).trim()}`);
  const before = chosen()?.name;
  const { models, diagnostics } = await convert(given, options, signal, showProgress);
  const isUnchanged = options.join() === '--perfil=gltf';
  results = models;
  if (isUnchanged) sources = models;
  element('notices').replaceChildren(...diagnostics.map(noticeOf));
  modelChoice.replaceChildren(...models.map(({ name }) => new Option(name, name, false, name === before)));
  element('model-field').hidden = models.length < 2;
  showModel();
  if (sources.length > 0 || models.length === 0) return;
  showProgress('Preparing the source');
  sources = (await convert(given, [], signal)).models;
  showSource();
}

async function play(bytes: Bytes, signal: AbortSignal): Promise<void> {
  const code = await compile('player.wasm');
  signal.throwIfAborted();
  const canvas = Object.assign(document.createElement('canvas'), { tabIndex: 0 });
  element('game').replaceChildren(canvas);
  showView('game');
  game = new Game(canvas, { workerAddress: 'player.js', code, game: bytes }, (message) => {
    showView('start');
    complain(message);
  });
  canvas.ariaLabel = await game.ready.catch(() => '');
  canvas.focus();
}

function take(reading: Promise<Files>): void {
  void begin(async (signal) => {
    const given = await reading;
    signal.throwIfAborted();
    const [first] = given;
    if (!first) return;
    element('chosen').textContent = given.size === 1 ? first[0] : `${first[0]} and ${given.size - 1} more`;
    const isGame = given.size === 1 && /\.ggx$/i.test(first[0]);
    files = isGame ? undefined : given;
    results = sources = [];
    showView('start');
    await (isGame ? play(first[1], signal) : convertFiles(given, signal));
  });
}

for (const id of ['files', 'folder']) {
  const input = element<HTMLInputElement>(id);
  element(`pick-${id}`).onclick = () => input.click();
  input.onchange = () => {
    if (input.files) take(readPicked(input.files));
    input.value = '';
  };
}
element('sample').onclick = () => take(fetchBytes('sample.glb').then((bytes) => new Map([['robot.glb', bytes]])));
window.ondragover = (event) => {
  event.preventDefault();
  document.body.classList.add('dragging');
};
window.ondragleave = () => document.body.classList.remove('dragging');
window.ondrop = (event) => {
  event.preventDefault();
  document.body.classList.remove('dragging');
  if (event.dataTransfer?.files.length) take(readDropped(event.dataTransfer));
};

form.onchange = () => {
  const given = files;
  if (given) void begin((signal) => convertFiles(given, signal));
};
form.onsubmit = (event) => event.preventDefault();
element('cancel').onclick = () => {
  work.abort();
  showProgress();
};
modelChoice.onchange = showModel;
clipChoice.onchange = showClip;
element('pause').onclick = () =>
  withComparison((view) => {
    view.isMoving = !view.isMoving;
    element('pause').textContent = view.isMoving ? 'Pause' : 'Play';
  });
element('download').onclick = () => {
  const model = chosen();
  if (model) download(model.name.replace(/.*\//, ''), model.glb, 'model/gltf-binary');
};
