// glibc's malloc keeps freed memory for the life of a process: tens of megabytes after workers and
// large buffers. Node has no call that returns it, so the optional package koffi calls glibc.
import { createRequire } from "node:module";

/** The parameters of `mallopt`, from glibc's malloc.h. */
const M_TRIM_THRESHOLD = -1;
const M_MMAP_THRESHOLD = -3;
const TRIM_THRESHOLD_BYTES = 128 * 1024;
const MMAP_THRESHOLD_BYTES = 4 * 1024 * 1024;

interface Koffi {
  load(library: string): { func(prototype: string): (...args: number[]) => number };
}

export class GlibcAllocator {
  readonly #trim: (paddingBytes: number) => number;

  /** Throws if koffi is not installed, or if the system has another C library. */
  constructor() {
    // This `require` is hidden from the bundler, so that a server without koffi still builds.
    const koffi: Koffi = createRequire(import.meta.url)("koffi");
    const glibc = koffi.load("libc.so.6");
    this.#trim = glibc.func("int malloc_trim(size_t)");
    // `malloc_trim` leaves the end of each thread's heap alone. Only `free` shortens it, and by
    // default glibc raises the threshold for that with every large buffer.
    const setOption = glibc.func("int mallopt(int, int)");
    setOption(M_TRIM_THRESHOLD, TRIM_THRESHOLD_BYTES);
    setOption(M_MMAP_THRESHOLD, MMAP_THRESHOLD_BYTES);
  }

  /** Returns the free pages of all heaps to the system. */
  trim(): void {
    this.#trim(0);
  }
}
