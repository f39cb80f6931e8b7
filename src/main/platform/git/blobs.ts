import { Failure, MAX_FILE_BYTES } from '../../../core'
import { lacksObjects, type Git } from './run'

const MAX_BYTES_AHEAD = 64 * 1024 * 1024

/** Files as git stores them, by object id. */
export class Blobs {
  private readonly known = new Map<string, Buffer | Failure>()

  constructor(private readonly git: Git) {}

  /** `likely` gives others that may be wanted next, to read in the same run of git. */
  read(object: string, likely: () => string[] = () => []): Buffer | Failure {
    if (!this.known.has(object)) this.load([...new Set([object, ...likely()])].filter((each) => !this.known.has(each)))
    const blob = this.known.get(object)
    if (!blob) throw lacksObjects(this.git.folder)
    return blob
  }

  private load(objects: readonly string[]): void {
    const listed = this.git.attempt(['cat-file', '--batch-check=%(objectname) %(objectsize)'], lines(objects))
    // In a partial clone, git gives up at the first that it lacks. That may not be the one that is wanted.
    if (listed.status !== 0 && listed.output.length === 0) throw this.git.failure(listed)
    const wanted: [object: string, size: number][] = []
    let total = 0
    for (const [, object = '', digits] of listed.output.toString().matchAll(/^(\w+) (\d+)$/gm)) {
      const size = Number(digits)
      if (size > MAX_FILE_BYTES) this.known.set(object, new Failure('too-large'))
      else if ((total += size) <= MAX_BYTES_AHEAD) wanted.push([object, size])
    }
    const output = this.git.output(['cat-file', '--batch'], lines(wanted.map(([object]) => object)))
    let at = 0
    for (const [object, size] of wanted) {
      // A line that describes it, its bytes, and a line end.
      at = output.indexOf('\n', at) + 1
      this.known.set(object, output.subarray(at, at + size))
      at += size + 1
    }
  }
}

const lines = (objects: readonly string[]): string => objects.map((object) => `${object}\n`).join('')
