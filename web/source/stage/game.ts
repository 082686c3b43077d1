// A game on a canvas. It passes input and time to the worker that plays, and sound back.
import type { Character } from '../../package/index';
import { deferred } from '../module/deferred';
import { type Bytes, messageOf } from '../module/module';
import { Watcher } from '../module/watch';
import { download } from './download';
import { Events } from './events';
import type { Message, Order } from './game-worker';
import { decode, Loudspeaker } from './loudspeaker';
import { measure } from './measures';
import { noWebGl } from './surface';

export interface State {
  ticks: number;
  hash: string;
  player: Character;
  /** What ended the match, if anything has. */
  failure?: string;
}

export class Game {
  /** Settled after the first frame, with the game's title. */
  readonly ready: Promise<string>;
  state?: State;

  #worker: Worker;
  #ended = new AbortController();
  #loudspeaker = new Loudspeaker(this.#ended.signal);
  #waiting: ReturnType<typeof deferred<string>>[] = [];
  #watcher = new Watcher(
    (words) => this.#fail(words),
    () => this.#waiting.length > 0,
  );
  #decoding: Promise<[string, Float32Array]>[] = [];
  #alert = Object.assign(document.createElement('p'), {
    role: 'alert',
    style: 'position: fixed; top: 0; clip-path: inset(50%)',
  });
  /** After a replay, time stands still until the player does something. */
  #isHeld = false;

  /** The canvas can serve no other purpose afterwards. `onFailure` gets what ended the game, as plain text. */
  constructor(
    private canvas: HTMLCanvasElement,
    parts: { workerAddress: string; code: WebAssembly.Module; game: Bytes },
    private onFailure: (message: string) => void,
  ) {
    canvas.after(this.#alert);
    this.#worker = new Worker(parts.workerAddress);
    this.#worker.onmessage = ({ data }) => this.#hear(data);
    this.#worker.onerror = (event) => this.#fail(event.message ?? 'The player could not start.');
    this.ready = this.#start(parts.code, parts.game);
    this.ready.catch((error) => this.#fail(messageOf(error)));
  }

  /** Plays an input file or a recording from tick 0, by default to its end. */
  async replay(inputs: object | string, ticks = -1): Promise<State> {
    await this.ready;
    this.#isHeld = true;
    return this.#keep(
      await this.#ask({ replay: { inputs: typeof inputs === 'string' ? inputs : JSON.stringify(inputs), ticks } }),
    );
  }

  async recording(): Promise<string> {
    await this.ready;
    return this.#ask({ recording: true });
  }

  end(reason = 'The game was closed.'): void {
    this.#ended.abort(new Error(reason));
    this.#watcher.stop();
    this.#worker.terminate();
    for (const { reject } of this.#waiting.splice(0)) reject(this.#ended.signal.reason);
  }

  async #start(code: WebAssembly.Module, game: Bytes): Promise<string> {
    if (!('transferControlToOffscreen' in this.canvas)) throw new Error(noWebGl);
    const canvas = this.canvas.transferControlToOffscreen();
    const title = await this.#ask({ open: { code, canvas, game, measures: measure(this.canvas) } }, [canvas]);
    await this.#ask({ sounds: new Map(await Promise.all(this.#decoding.splice(0))) });
    const events = new Events(this.canvas, this.#ended.signal);
    // The second is taken once the first has been drawn.
    for (let frame = 0; frame < 2; frame++) await this.#frame(events);
    this.#play(events).catch((error) => this.#fail(messageOf(error)));
    return title;
  }

  async #play(events: Events): Promise<void> {
    for (let before: number | undefined; ; ) before = await this.#frame(events, before);
  }

  /** Gives its time. Without one `before`, no time passes. A hidden tab has no frames, so nothing runs there. */
  async #frame(source: Events, before?: number): Promise<number> {
    const events: number[] = [];
    for (;;) {
      const now = await new Promise<number>(requestAnimationFrame);
      events.push(...source.take());
      if (events.length > 0) this.#isHeld = false;
      const seconds = before && !this.#isHeld ? (now - before) / 1000 : 0;
      const frame = {
        seconds,
        measures: measure(this.canvas),
        events: Float32Array.from(events),
        soundWanted: this.#loudspeaker.wanted(),
      };
      const reply = await this.#ask({ frame });
      if (!reply) continue;
      this.#keep(reply);
      return now;
    }
  }

  #keep(reply: string): State {
    const state: State = JSON.parse(reply);
    // The canvas shows a script's error. This tells it to those who cannot see the canvas.
    if (state.failure !== this.state?.failure) this.#alert.textContent = state.failure ?? '';
    this.state = state;
    return state;
  }

  #ask(order: Order, transfer: Transferable[] = []): Promise<string> {
    this.#ended.signal.throwIfAborted();
    const reply = deferred<string>();
    this.#waiting.push(reply);
    this.#worker.postMessage(order, transfer);
    return reply.promise;
  }

  #hear(message: Message): void {
    this.#watcher.hear('watch' in message ? message : { beat: true });
    if ('reply' in message) this.#waiting.shift()?.resolve(message.reply);
    if ('failure' in message)
      message.isFatal ? this.#fail(message.failure) : this.#waiting.shift()?.reject(new Error(message.failure));
    if ('decode' in message) this.#decoding.push(decode(message.file).then((samples) => [message.decode, samples]));
    if ('sound' in message) this.#loudspeaker.play(message.sound);
    if ('save' in message) download(message.save, message.text, 'application/json');
    if ('fullScreen' in message)
      (document.fullscreenElement ? document.exitFullscreen() : this.canvas.requestFullscreen?.())?.catch(() => {});
  }

  #fail(message: string): void {
    if (this.#ended.signal.aborted) return;
    this.end(message);
    this.onFailure(message);
  }
}
