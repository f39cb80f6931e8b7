import path from 'node:path'
import { folded } from '../../core'

interface Node {
  /** As they were added. Some disks have several spellings of one path. */
  paths: string[]
  children: Node[]
}

/** Absolute paths by folder, in any letter case, so that listing a project's costs nothing for all the others. */
export class PathTree {
  private readonly nodes = new Map<string, Node>()

  add(at: string): void {
    this.nodeOf(folded(at)).paths.push(at)
  }

  alike(at: string): readonly string[] {
    return this.nodes.get(folded(at))?.paths ?? []
  }

  under(top: string): string[] {
    const below = (node: Node): string[] => [...node.paths, ...node.children.flatMap(below)]
    const node = this.nodes.get(folded(top))
    return node ? below(node) : []
  }

  private nodeOf(key: string): Node {
    const known = this.nodes.get(key)
    if (known) return known
    const node: Node = { paths: [], children: [] }
    this.nodes.set(key, node)
    const folder = path.dirname(key)
    if (folder !== key) this.nodeOf(folder).children.push(node)
    return node
  }
}
