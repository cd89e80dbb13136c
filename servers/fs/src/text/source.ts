import { type OpenFile, readBytes } from "../sandbox/open.ts";

/** The bytes of a text: those of a file, or those that were extracted from a document. */
export interface Source {
  path: string;
  size: number;
  /** Up to `length` bytes; fewer only at the end. */
  read(position: number, length: number): Promise<Buffer>;
  /** Reads into a buffer that the caller reuses, and returns how many bytes came. */
  fill(buffer: Buffer, position: number): Promise<number>;
}

export function fileSource(file: OpenFile): Source {
  return {
    path: file.path,
    size: file.size,
    read: (position, length) => readBytes(file, position, length),
    fill: file.fill,
  };
}

export function memorySource(path: string, bytes: Buffer): Source {
  return {
    path,
    size: bytes.length,
    read: async (position, length) => bytes.subarray(position, position + length),
    fill: async (buffer, position) => bytes.subarray(position).copy(buffer),
  };
}
