import { isUtf8 } from 'node:buffer'

const decoder = new TextDecoder('utf-8', { ignoreBOM: true })

/** UTF-8 with U+FFFD for each bad sequence, and a byte-order mark kept. */
export function decodeUtf8(bytes: Uint8Array): string {
  return decoder.decode(bytes)
}

/** Runs `work` once for each file's contents, however many agents and folders ask. It must not depend on the path. */
export function perContents<T>(work: (file: SourceFile) => T): (file: SourceFile) => T {
  const results = new WeakMap<Uint8Array, { value: T }>()
  return (file) => {
    let result = results.get(file.bytes)
    if (!result) results.set(file.bytes, (result = { value: work(file) }))
    return result.value
  }
}

const decoded = perContents(({ bytes }) => decodeUtf8(bytes))
const valid = perContents(({ bytes }) => isUtf8(bytes))
const lineStarts = perContents(({ text }) => {
  let lines = 1
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) lines++
  // A plain array for a few files of nothing but line ends would fill the heap.
  const starts = new Uint32Array(lines)
  for (let line = 1; line < lines; line++) starts[line] = text.indexOf('\n', starts[line - 1]) + 1
  return starts
})

/** A file that has been read. All ranges in segments are offsets into its `text`. */
export class SourceFile {
  constructor(
    /** As the agent reached it. */
    readonly path: string,
    readonly realPath: string,
    /** Device and inode. */
    readonly id: string,
    readonly bytes: Uint8Array,
  ) {}

  get text(): string {
    return decoded(this)
  }

  get isUtf8(): boolean {
    return valid(this)
  }

  /** The line, from 1, that holds this offset. */
  lineAt(offset: number): number {
    const starts = lineStarts(this)
    let [low, high] = [0, starts.length]
    while (high - low > 1) {
      const middle = (low + high) >> 1
      if ((starts[middle] ?? 0) <= offset) low = middle
      else high = middle
    }
    return low + 1
  }
}
