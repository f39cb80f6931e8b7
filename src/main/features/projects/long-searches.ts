import type { Disk, Task, TreeResult, TreeSearch } from '../../../core'
import { advance, inSlices } from '../../platform/in-slices'
import type { LiveDisk } from '../../platform/live-disk'

const MAX_BLOCK_MILLISECONDS = 40

interface Search {
  root: string
  search: TreeSearch
}

class TakesLong extends Error {}

/**
 * `Disk.search` cannot pause, and in a large tree would keep calls waiting. So work that meets such a search is given
 * up, the search is done in slices, and the work starts again. The next time, that search is done beforehand.
 */
export class LongSearches {
  private readonly known: Search[] = []

  constructor(
    private readonly live: LiveDisk,
    private readonly key: string,
  ) {}

  /** Does the work in slices, on a disk that is tracked under the key. */
  async run<Result>(work: (disk: Disk) => Task<Result>, signal?: AbortSignal): Promise<Result> {
    const disk = this.live.begin(this.key)
    const results: TreeResult[] = []
    const search: Disk['search'] = (root, wanted) => {
      const index = this.known.findIndex((each) => each.root === root && each.search === wanted)
      const result = results[index]
      if (result) return result
      const { done, value } = advance(this.live.searching(this.key, root, wanted), MAX_BLOCK_MILLISECONDS)
      if (done) return value
      this.known.push({ root, search: wanted })
      throw new TakesLong()
    }
    for (;;) {
      for (const each of this.known.slice(results.length))
        results.push(await inSlices(this.live.searching(this.key, each.root, each.search), signal))
      try {
        return await inSlices(work({ ...disk, search }), signal)
      } catch (error) {
        if (!(error instanceof TakesLong)) throw error
      }
    }
  }
}
