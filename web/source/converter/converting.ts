// Runs `convertir` on the user's files, in a worker.
import type { Asset, Report } from '../../package/index';
import type { Bytes } from '../module/module';
import { compile } from './compile';
import type { Message } from './tools-worker';

export interface Converted extends Report {
  models: { name: string; asset: Asset; glb: Bytes }[];
}

/** In the order of `gg::Stage`. */
const stages = [
  'Reading',
  'Adding clips',
  'Simplifying',
  'Fitting the skeleton',
  'Fitting materials',
  'Compressing',
  'Converting',
];

/** Archives are named, since no search goes into one. The other files are one folder, in which the models are found. */
function operandsOf(names: string[]): string[] {
  const archives = names.filter((name) => /\.zip$/i.test(name));
  if (names.length === 1 || archives.length === names.length) return names;
  const tops = new Set(names.map((name) => name.split('/')[0] ?? ''));
  return [...archives, ...(tops.size === 1 ? tops : ['.'])];
}

/** `onProgress` gets a share from 0 to 1, where one is known. */
export async function convert(
  files: Map<string, Uint8Array>,
  options: string[],
  signal: AbortSignal,
  onProgress: (text: string, share?: number) => void = () => {},
): Promise<Converted> {
  const tools = await compile('tools.wasm');
  signal.throwIfAborted();
  const worker = new Worker('tools.js');
  const words = ['convertir', '--salida=../out', ...options, '--', ...operandsOf([...files.keys()])];
  worker.postMessage({ tools, job: { words, files } });
  return new Promise<Converted>((resolve, reject) => {
    signal.addEventListener('abort', () => reject(signal.reason));
    worker.onerror = () => reject(new Error('The converter could not be loaded. Check the connection.'));
    worker.onmessage = ({ data }: MessageEvent<Message>) => {
      if ('failure' in data)
        return reject(
          new Error(`The converter stopped (${data.failure}). The file may need more memory than a browser gives.`),
        );
      if ('stage' in data)
        return onProgress(stages[data.stage] ?? 'Converting', data.total > 1 ? data.done / data.total : undefined);
      const { assets = [], ...report } = JSON.parse(data.outcome.report) as Report & { assets?: Asset[] };
      const models = assets.flatMap((asset) => {
        const name = asset.path.replace('../out/', '');
        const glb = data.outcome.written.get(name);
        return glb ? [{ name, asset, glb }] : [];
      });
      resolve({ ...report, models });
    };
  }).finally(() => worker.terminate());
}
