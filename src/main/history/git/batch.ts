import { commitObject, type Commit, type CommitData } from './commit'
import { idOf, type GitObject } from './object'

export interface TreeEntry {
  mode: string
  name: string
  blob: string
}

/** Objects and refs that are gathered in memory, and stored together by `GitStore.write`. */
export class Batch {
  readonly objects = new Map<string, GitObject>()
  readonly heads = new Map<string, string | undefined>()
  bytes = 0

  addBlob(body: Uint8Array): string {
    return this.add({ type: 'blob', body })
  }

  /** Its tree holds one file or none. */
  addCommit<Data extends CommitData>(subject: string, data: Data, parent?: string, file?: TreeEntry): Commit<Data> {
    const entry = file ? [Buffer.from(`${file.mode} ${file.name}\0`), Buffer.from(file.blob, 'hex')] : []
    const tree = this.add({ type: 'tree', body: Buffer.concat(entry) })
    return { id: this.add(commitObject(subject, data, tree, parent)), tree, parent, data }
  }

  private add(object: GitObject): string {
    const id = idOf(object)
    this.objects.set(id, object)
    this.bytes += object.body.length
    return id
  }
}
