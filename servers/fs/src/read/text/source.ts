import { type OpenFile, readBytes } from "../../sandbox/open.ts";

/** The bytes of a text, either in a file or extracted from a document. */
export interface Source {
  path: string;
  size: number;
  /** Reads `length` bytes, or fewer at the end. */
  read(position: number, length: number): Promise<Buffer>;
  /** Reads into a buffer that the caller reuses, and returns the number of bytes read. */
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
