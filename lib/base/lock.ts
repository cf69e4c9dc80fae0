// The operating system drops a lock when its process ends, however it ends. So a file that a killed
// process left behind blocks nobody: the next to lock it takes it over, and removes it.
import { lstatSync } from "node:fs";

/** A file that only this process may write. Disposing of it removes it, unless it was moved. */
export interface LockedFile extends Disposable {
  file: Deno.FsFile;
}

/** Opens or makes the file at `path` and locks it. Throws if another process holds it. */
export function lockFile(path: string): LockedFile {
  const file = Deno.openSync(path, { create: true, write: true });
  // Between our opening and locking, its last holder may have moved or removed it.
  const inPlace = (): boolean =>
    lstatSync(path, { throwIfNoEntry: false })?.ino === file.statSync().ino;
  if (!file.tryLockSync(true) || !inPlace()) {
    file.close();
    throw new Error("another run is writing there");
  }
  return {
    file,
    [Symbol.dispose]() {
      if (inPlace()) Deno.removeSync(path);
      file.close();
    },
  };
}
