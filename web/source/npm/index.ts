// Each function is a command line, run on files in memory.
import type * as Api from '../../package/index';
import { bytesOf, textOf } from '../module/module';
import { run } from './run';

export class GreengamesError extends Error implements Api.GreengamesError {
  override name = 'GreengamesError';

  constructor(readonly diagnostics: Api.Diagnostic[]) {
    const first = diagnostics.find(({ severity }) => severity === 'error');
    super(
      first
        ? `${first.file ? `${first.file}: ` : ''}${first.code}: ${first.message}; ${first.fix}`
        : 'it gave no result',
    );
  }
}

/** Where an option is the contents of a file, the name that it gets. */
const fileNames: Record<string, string> = { profile: '../profile.json', inputs: '../inputs.json' };

async function command<Fields>(
  [name, ...operands]: [string, ...string[]],
  files: Map<string, Uint8Array>,
  { signal, ...options }: { signal?: AbortSignal } & Record<string, unknown>,
) {
  const words = [name];
  for (const [key, value] of Object.entries(options)) {
    if (value === undefined || value === false) continue;
    const flag = `--${key.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
    const file = key === 'profile' && typeof value === 'string' ? undefined : fileNames[key];
    if (file) files.set(file, bytesOf(typeof value === 'string' ? value : JSON.stringify(value)));
    if (value === true) words.push(flag);
    else if (key === 'texture' || key === 'animations') words.push(...[value].flat().map((each) => `${flag}=${each}`));
    else words.push(`${flag}=${file ?? value}`);
  }
  for (const [path, content] of files) {
    if (!(content instanceof Uint8Array)) throw new TypeError(`${path} must be given as a Uint8Array`);
  }
  const ending = await run({ words: [...words, '--', ...operands], files }, undefined, signal);
  const { report, written } =
    'outcome' in ending ? ending.outcome : { report: 'stuck' in ending ? ending.stuck : '{}', written: undefined };
  return { report: JSON.parse(report) as Api.Report & Partial<Fields>, written };
}

export const convert: typeof Api.convert = async (model, { name, files = {}, ...options }) => {
  if (typeof name !== 'string') throw new TypeError('convert needs the option name, such as "hero.fbx"');
  const all = new Map([...Object.entries(files), [name, model]]);
  const operand = name.replaceAll('\\', '/');
  const { report, written } = await command<{ assets: Api.Asset[] }>(['convert', operand], all, {
    ...options,
    output: '../out/model.glb',
  });
  const glb = written?.get('model.glb');
  const asset = report.assets?.[0];
  if (!report.ok || !glb || !asset) throw new GreengamesError(report.diagnostics);
  return { glb, asset: { ...asset, path: 'model.glb' }, warnings: report.diagnostics };
};

export const validate: typeof Api.validate = async (file, options = {}) => {
  const name = file[0] === 0x1f && file[1] === 0x8b ? 'game.ggx' : 'model.glb';
  const { ok, diagnostics } = (await command(['validate', name], new Map([[name, file]]), options)).report;
  return { ok, diagnostics };
};

export const simulate: typeof Api.simulate = async (game, options = {}) => {
  const files = new Map([['game.ggx', game]]);
  const { report, written } = await command<Api.Match>(['simulate', 'game.ggx'], files, {
    ...options,
    record: '../out/match.json',
  });
  const recording = written?.get('match.json');
  if (!recording) throw new GreengamesError(report.diagnostics);
  return { ...(report as Api.Match), recording: textOf(recording) };
};
