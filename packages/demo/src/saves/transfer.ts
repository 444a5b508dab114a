/** A full save is some tens of kB. Anything far larger is the wrong file, and is not worth reading. */
const largestFile = 2_000_000;

/** Offers text as a download. */
export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: 'application/json' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Opens the browser's file picker. Nothing is called if it is cancelled. */
export function pickFile(onPicked: (file: File) => void): void {
  const input = Object.assign(document.createElement('input'), { type: 'file', accept: '.json,.txt,application/json' });
  input.addEventListener('change', () => {
    const file = input.files?.[0];
    if (file) onPicked(file);
  });
  input.click();
}

/** A file's text: UTF-8, or the UTF-16 that Windows tools write. It rejects with a sentence for the player. */
export async function readText(file: Blob): Promise<string> {
  if (file.size > largestFile) throw new Error('It is far too large to be a Surefoot save.');
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = bytes[0] === 0xff ? 'utf-16le' : bytes[0] === 0xfe ? 'utf-16be' : 'utf-8';
  return new TextDecoder(encoding).decode(bytes);
}
