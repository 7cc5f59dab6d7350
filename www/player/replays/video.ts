/** A clip as a video with sound. The browser encodes it, and Mediabunny writes the file. */
import {
  AudioSample,
  AudioSampleSource,
  BufferTarget,
  CanvasSource,
  getFirstEncodableAudioCodec,
  getFirstEncodableVideoCodec,
  Mp4OutputFormat,
  Output,
  WebMOutputFormat,
} from "mediabunny";
import { context, newCanvas } from "../../common/canvas.ts";

const FRAME = { width: 640, height: 240 };
const PICTURE = { width: 640, height: 480, bitrate: 2_500_000 };
const SOUND = { numberOfChannels: 2, sampleRate: 48_000, bitrate: 128_000 };
/** MP4 comes first, since more apps take it. */
const KINDS = [
  { Format: Mp4OutputFormat, video: ["avc"], audio: ["aac"] },
  { Format: WebMOutputFormat, video: ["vp8", "vp9"], audio: ["opus"] },
  { Format: Mp4OutputFormat, video: ["avc"], audio: ["opus"] },
] as const;

async function chooseKind() {
  for (const kind of KINDS) {
    const video = await getFirstEncodableVideoCodec([...kind.video], PICTURE);
    const audio = await getFirstEncodableAudioCodec([...kind.audio], SOUND);
    if (video && audio) return { format: new kind.Format(), video, audio };
  }
  throw new Error("This browser cannot encode a video with sound. Save a GIF instead.");
}

/** `film` gives `take` each frame's pixels, and then its sound. */
export async function makeVideo(
  film: (take: (bytes: Uint8Array) => Promise<void>) => Promise<unknown>,
): Promise<{ file: Blob; ending: string }> {
  const { format, video, audio } = await chooseKind();
  const output = new Output({ format, target: new BufferTarget() });
  const [small, canvas] = [newCanvas(FRAME.width, FRAME.height), newCanvas(PICTURE.width, PICTURE.height)];
  const pictures = new CanvasSource(canvas, { codec: video, bitrate: PICTURE.bitrate });
  const sounds = new AudioSampleSource({ codec: audio, bitrate: SOUND.bitrate });
  let [taken, timestamp] = [0, 0];
  const take = async (data: Uint8Array): Promise<void> => {
    if (taken++ % 2 === 0) {
      context(small).putImageData(new ImageData(new Uint8ClampedArray(data.buffer as ArrayBuffer), FRAME.width), 0, 0);
      context(canvas).drawImage(small, 0, 0, PICTURE.width, PICTURE.height);
    } else if (data.length > 0) {
      const sound = new AudioSample({ ...SOUND, data, format: "f32", timestamp });
      await pictures.add(timestamp, sound.duration);
      await sounds.add(sound);
      timestamp += sound.duration;
      sound.close();
    }
  };
  output.addVideoTrack(pictures);
  output.addAudioTrack(sounds);
  context(canvas).imageSmoothingEnabled = false;
  await output.start();
  try {
    await film(take);
    await output.finalize();
  } catch (error) {
    await output.cancel();
    throw error;
  }
  return { file: new Blob([output.target.buffer ?? ""], { type: format.mimeType }), ending: format.fileExtension };
}
