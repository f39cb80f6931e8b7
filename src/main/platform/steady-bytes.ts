import { Failure, type Disk } from '../../core'

const MAX_KEPT_BYTES = 16 * 1024 * 1024

/**
 * Reads a file anew each time, but gives the same array while its contents are the same. Core remembers what it has
 * parsed by the array, so the personal files are then parsed once, and not for every project.
 */
export function withSteadyBytes(disk: Disk): Disk {
  const kept = new Map<string, Uint8Array>()
  let size = 0
  return {
    ...disk,
    bytes(file) {
      const [old, bytes] = [kept.get(file), disk.bytes(file)]
      if (bytes instanceof Failure) return bytes
      if (old && Buffer.compare(old, bytes) === 0) return old
      size += bytes.length + file.length
      if (size > MAX_KEPT_BYTES) {
        kept.clear()
        size = 0
      }
      kept.set(file, bytes)
      return bytes
    },
  }
}
