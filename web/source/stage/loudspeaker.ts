// The page's end of the sound: it decodes a game's files, and plays what the worker mixes.

/** That of the mixer. */
const rate = 48_000;
/** How much is kept waiting, in seconds. Less would crackle on a slow frame. */
const lead = 0.12;

/** The count of channels, and then interleaved samples; or nothing, for a file that cannot be decoded. */
export async function decode(file: ArrayBuffer): Promise<Float32Array> {
  const sound = await new OfflineAudioContext(2, 1, rate).decodeAudioData(file).catch(() => undefined);
  if (!sound) return new Float32Array(0);
  const channels = Math.min(sound.numberOfChannels, 2);
  const samples = new Float32Array(1 + sound.length * channels);
  samples[0] = channels;
  for (let channel = 0; channel < channels; channel++) {
    const own = sound.getChannelData(channel);
    for (let frame = 0; frame < own.length; frame++) samples[1 + frame * channels + channel] = own[frame] ?? 0;
  }
  return samples;
}

/** Silent until the first gesture, as browsers require. */
export class Loudspeaker {
  #context?: AudioContext;
  #end = 0;
  #lastGiven = performance.now();

  constructor(signal: AbortSignal) {
    for (const name of ['keydown', 'pointerup']) addEventListener(name, () => this.#wake(), { signal });
    signal.addEventListener('abort', () => this.#context?.close());
  }

  /** The frames that it can take now. While it is silent it still takes them, so that sounds do not pile up. */
  wanted(): number {
    const passed = Math.min((performance.now() - this.#lastGiven) / 1000, 0.25);
    if (this.#context?.state !== 'running') return Math.round(passed * rate);
    const waiting = Math.max(this.#end - this.#context.currentTime, 0);
    return Math.max(Math.round((Math.max(lead, 2 * passed) - waiting) * rate), 0);
  }

  play(stereo: Float32Array): void {
    this.#lastGiven = performance.now();
    const context = this.#context;
    if (context?.state !== 'running') return;
    const buffer = context.createBuffer(2, stereo.length / 2, rate);
    for (const channel of [0, 1])
      buffer.copyToChannel(
        Float32Array.from({ length: buffer.length }, (_, frame) => stereo[2 * frame + channel] ?? 0),
        channel,
      );
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    // It starts on a whole sample, so that nothing is heard at the joint.
    const start = this.#end > context.currentTime ? this.#end : Math.ceil((context.currentTime + 0.01) * rate) / rate;
    source.start(start);
    this.#end = start + buffer.duration;
  }

  #wake(): void {
    this.#context ??= new AudioContext({ sampleRate: rate });
    void this.#context.resume();
  }
}
