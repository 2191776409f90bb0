// The two sources that every cue is made of, and the output chain: reverb, limiter, volume.

const SILENT = 0.0001;
const HALL_SECONDS = 1.4;
const HALL_SHARE = 0.22;
// Red is panned left and Blue right, but only partly, so that the whole hall hears both.
const PANS = { red: -0.35, blue: 0.35 };

export class Mixer {
  constructor(audio) {
    this.audio = audio;
    this.hiss = noise(audio, 2, () => 1);
    this.input = new GainNode(audio);
    this.volume = new GainNode(audio, { gain: 0 });

    const buffer = noise(audio, HALL_SECONDS, (part) => (1 - part) ** 4);
    const limits = { threshold: -9, knee: 3, ratio: 20, attack: 0.001, release: 0.12 };
    const limiter = new DynamicsCompressorNode(audio, limits);
    this.input.connect(limiter).connect(this.volume).connect(audio.destination);
    this.input
      .connect(new BiquadFilterNode(audio, { type: "bandpass", frequency: 1400, Q: 0.3 }))
      .connect(new ConvolverNode(audio, { buffer }))
      .connect(new GainNode(audio, { gain: HALL_SHARE }))
      .connect(limiter);
  }

  /** From 0 to 100. Squared, so that the slider's steps sound even. */
  setVolume(percent) {
    this.volume.gain.setTargetAtTime((percent / 100) ** 2, this.audio.currentTime, 0.01);
  }

  /**
   * `tone` and `air` for one cue. Each takes its pitch in hertz, which glides to `to`; and, in
   * seconds, when it starts (`at`), how long it swells (`rise`) and how long it dies away (`fall`).
   */
  voices(seat) {
    const { audio } = this;
    const now = audio.currentTime + 0.01;
    const out = new StereoPannerNode(audio, { pan: PANS[seat] ?? 0 });
    out.connect(this.input);

    const sound = (source, last, pitch, hertz, { to, at = 0, rise = 0.004, fall, level }) => {
      const start = now + at;
      const end = start + rise + fall;
      pitch.setValueAtTime(hertz, start);
      if (to) pitch.exponentialRampToValueAtTime(to, start + rise + fall / 2);
      const envelope = new GainNode(audio, { gain: 0 });
      envelope.gain.setValueAtTime(0, start);
      envelope.gain.linearRampToValueAtTime(level, start + rise);
      envelope.gain.exponentialRampToValueAtTime(level / 50, end - 0.005);
      envelope.gain.linearRampToValueAtTime(SILENT, end);
      last.connect(envelope).connect(out);
      source.start(start);
      source.stop(end);
    };

    return {
      tone(hertz, { wave = "sine", top = 16000, ...shape }) {
        const source = new OscillatorNode(audio, { type: wave });
        const filter = source.connect(new BiquadFilterNode(audio, { frequency: top }));
        sound(source, filter, source.frequency, hertz, shape);
      },
      air: (hertz, { narrow = 1, ...shape }) => {
        const source = new AudioBufferSourceNode(audio, { buffer: this.hiss, loop: true });
        const filter = source.connect(new BiquadFilterNode(audio, { type: "bandpass", Q: narrow }));
        sound(source, filter, filter.frequency, hertz, shape);
      },
    };
  }
}

// Seeded, so that a cue is as loud tonight as it was in the sound check.
function noise(audio, seconds, shape) {
  const length = Math.round(seconds * audio.sampleRate);
  const buffer = audio.createBuffer(2, length, audio.sampleRate);
  let seed = 1;
  for (const channel of [0, 1]) {
    const samples = buffer.getChannelData(channel);
    for (let i = 0; i < length; i++) {
      seed = (seed * 48271) % 2147483647;
      samples[i] = (seed / 1073741824 - 1) * shape(i / length);
    }
  }
  return buffer;
}
