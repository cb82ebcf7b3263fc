import { randomUUID } from 'node:crypto';
import {
  accessSync,
  closeSync,
  constants,
  fchmodSync,
  fsyncSync,
  lstatSync,
  openSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { InputError } from './errors.js';

/** A text, its pieces, or a function that is handed `write` and produces the pieces at its own pace. */
export type FileContent = string | Iterable<string> | ((write: (piece: string) => void) => unknown);

/** Short pieces are gathered to this many characters: fewer calls to the system for a little memory. */
const GATHERED = 2 ** 16;
/** These name a stream that is open already, even where it leads to a regular file. */
const OPEN_STREAM = /^\/dev\/(std|fd\/)/;

/**
 * Writes a file whole or not at all. The content goes to a draft beside it, which takes the file's place only when it
 * is complete and on the disk. Every failure is an `InputError` that names the file.
 */
export async function saveFile(file: string, content: FileContent): Promise<void> {
  const { path, mode, isStream } = await destinationOf(file);
  const draft = isStream ? path : join(dirname(path), `.oja-${randomUUID()}.tmp`);
  const guarded = <Result>(action: () => Result): Result => {
    try {
      return action();
    } catch (error) {
      throw faultIn(isStream ? file : `${file} is left as it was`, error);
    }
  };
  const descriptor = guarded(() => openSync(draft, isStream ? 'a' : 'wx'));
  let pending = '';
  const flush = () => {
    guarded(() => writeFileSync(descriptor, pending));
    pending = '';
  };
  const write = (piece: string) => {
    pending += piece;
    if (pending.length >= GATHERED) flush();
  };
  try {
    if (typeof content === 'function') await content(write);
    else for (const piece of typeof content === 'string' ? [content] : content) write(piece);
    flush();
    if (isStream) return;
    guarded(() => {
      if (mode !== undefined) fchmodSync(descriptor, mode);
      fsyncSync(descriptor);
      renameSync(draft, path);
    });
  } finally {
    closeSync(descriptor);
    if (!isStream) rmSync(draft, { force: true });
  }
}

/** Where `saveFile` would write. It refuses what cannot be written, so a long job can ask before it starts. */
export function destinationOf(file: string): Promise<{ path: string; mode?: number; isStream: boolean }> {
  if (file === '') throw new InputError('the name of the file to write is empty');
  return inFile(file, () => {
    const present = statSync(file, { throwIfNoEntry: false });
    if (present?.isDirectory() || /[/\\]$/.test(file)) throw new InputError('this is a folder: name a file in it');
    if (present) accessSync(file, constants.W_OK);
    if (present && (!present.isFile() || OPEN_STREAM.test(file))) return { path: file, isStream: true };
    const path = behindLinks(file);
    accessSync(dirname(path), constants.W_OK);
    return { path, mode: present?.mode, isStream: false };
  });
}

/** Runs an action, and puts the name of the file before whatever it finds wrong with it. */
export async function inFile<Result>(file: string, action: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await action();
  } catch (error) {
    throw faultIn(file === '-' ? 'standard input' : file, error);
  }
}

/** What is wrong with an input, or what the system refused, as one line that begins with the place. */
export function faultIn(place: string, error: unknown): unknown {
  const { errno = 0 } = error as NodeJS.ErrnoException;
  const cause = error instanceof InputError ? error.message : getSystemErrorMap().get(errno)?.[1];
  return cause === undefined ? error : new InputError(`${place}: ${cause}`);
}

/** A link is written through, not replaced, even if its target is still to be made. */
function behindLinks(file: string): string {
  const folder = dirname(file);
  if (!statSync(folder, { throwIfNoEntry: false })) throw new InputError(`there is no folder ${folder}`);
  const isLink = lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? behindLinks(resolve(realpathSync(folder), readlinkSync(file))) : file;
}
