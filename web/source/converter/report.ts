// What the converter said, as elements. All of it is set as text.
import type { Asset, Diagnostic } from '../../package/index';

function make(tag: string, ...content: (Node | string)[]): HTMLElement {
  const made = document.createElement(tag);
  made.append(...content);
  return made;
}

const number = (value: number) => value.toLocaleString('en', { maximumFractionDigits: 1 });

export const sizeText = (bytes: number) => (bytes < 1e6 ? `${number(bytes / 1e3)} KB` : `${number(bytes / 1e6)} MB`);

export function plainNotice(message: string): HTMLElement {
  return Object.assign(make('li', message), { className: 'error' });
}

export function noticeOf({ severity, code, file, line, message, fix }: Diagnostic): HTMLElement {
  const place = [file.replace(/^\.\//, ''), line].filter(Boolean).join(':');
  const notice = make(
    'li',
    make('strong', `${place ? `${place}: ` : ''}${severity} ${code}: `),
    message,
    make('small', `fix: ${fix}`),
  );
  return Object.assign(notice, { className: severity });
}

export function rowsOf({ limits }: Asset): HTMLElement[] {
  return limits
    .filter(({ before, after }) => before > 0 || after > 0)
    .map(({ what, before, after, limit }) => {
      const show = what === 'bytes' ? sizeText : number;
      const heading = Object.assign(make('th', what === 'bytes' ? 'size' : what), { scope: 'row' });
      return make(
        'tr',
        heading,
        make('td', show(before)),
        make('td', show(after)),
        make('td', limit === null ? '' : show(limit)),
      );
    });
}

export function changesOf({ changes }: Asset): HTMLElement[] {
  return (changes.length > 0 ? changes : ['nothing had to change']).map((change) => make('li', change));
}
