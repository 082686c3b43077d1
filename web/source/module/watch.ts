// The two ends of apps/common/web/watchdog.cpp: a worker beats, and the thread that started it listens.
import { type Outside, textOf } from './module';

export type Pulse = { watch: { words: string; seconds: number } | null } | { beat: true };

const millisecondsBetween = 250;

export function beating(send: (pulse: Pulse) => void): Outside {
  let last = 0;
  return {
    watch: (words, seconds) => send({ watch: { words: textOf(words), seconds: Number(textOf(seconds)) } }),
    unwatch: () => send({ watch: null }),
    beat() {
      if (Date.now() - last < millisecondsBetween) return;
      last = Date.now();
      send({ beat: true });
    },
  };
}

export class Watcher {
  #timer?: ReturnType<typeof setInterval>;
  /** Counted in looks and not by the clock, so that a sleeping machine sets nothing off. */
  #silentLooks = 0;

  /** `onStuck` gets what to tell the user. Silence counts only while `isBusy`. */
  constructor(
    private onStuck: (words: string) => void,
    private isBusy = () => true,
  ) {}

  hear(pulse: Pulse): void {
    this.#silentLooks = 0;
    if (!('watch' in pulse)) return;
    this.stop();
    const { watch } = pulse;
    if (!watch) return;
    this.#timer = setInterval(() => {
      this.#silentLooks = this.isBusy() ? this.#silentLooks + 1 : 0;
      if (this.#silentLooks * millisecondsBetween <= watch.seconds * 1000) return;
      this.stop();
      this.onStuck(watch.words);
    }, millisecondsBetween);
  }

  stop(): void {
    clearInterval(this.#timer);
  }
}
