/** Reads git's binary files from front to back. Reading past the end throws a `RangeError`. */
export class ByteReader {
  private readonly bytes: Buffer

  constructor(
    bytes: Uint8Array,
    public at = 0,
  ) {
    this.bytes = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)
  }

  take(length: number): Buffer {
    if (length < 0 || this.at + length > this.bytes.length) throw new RangeError('The file ends early.')
    return this.bytes.subarray(this.at, (this.at += length))
  }

  /** One character for each byte, so that lengths and order stay those of the bytes. */
  chars(length: number): string {
    return this.take(length).toString('latin1')
  }

  charsUpToZero(): string {
    const chars = this.chars(this.bytes.indexOf(0, this.at) - this.at)
    this.at++
    return chars
  }

  /** A big-endian number of up to six bytes. */
  number(length: number): number {
    const value = this.bytes.readUIntBE(this.at, length)
    this.at += length
    return value
  }

  /** A number of any length: seven bits in each byte, whose top bit says that more follow. */
  varint(): number {
    let value = -1
    for (;;) {
      const byte = this.number(1)
      value = (value + 1) * 128 + (byte & 127)
      if (byte < 128) return value
    }
  }
}

/** The result of reading, or undefined if the file ends early. */
export function unlessCutShort<T>(read: () => T): T | undefined {
  try {
    return read()
  } catch (error) {
    if (error instanceof RangeError) return undefined
    throw error
  }
}
