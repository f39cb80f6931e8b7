// The tree of files as a flat list, so that only the rows in view need be drawn.

export interface TreeNode {
  /** Unique in the tree. */
  id: string
  name: string
  /** Only of a file. */
  path?: string
  children?: TreeNode[]
}

export interface TreeRow extends TreeNode {
  level: number
  parent?: string
  /** Its place among its siblings, from 1, and how many they are. */
  position: number
  siblings: number
  /** Absent for a file. */
  isOpen?: boolean
}

export interface TreeFile {
  path: string
  /** The names on the way to it, its own included. */
  parts: string[]
}

export const byName = new Intl.Collator('en', { numeric: true }).compare

/** A folder's own files come first. A folder with only one thing in it shares a row with that. */
export function nodesOf(parent: string, files: readonly TreeFile[], separator: string, depth = 0): TreeNode[] {
  const own: TreeNode[] = []
  const folders = new Map<string, TreeFile[]>()
  for (const file of files) {
    const name = file.parts[depth] ?? ''
    if (file.parts.length === depth + 1) own.push({ id: `${parent}\0${name}`, name, path: file.path })
    else if (!folders.get(name)?.push(file)) folders.set(name, [file])
  }
  const inner = [...folders].map(([name, inside]): TreeNode => {
    const id = `${parent}\0${name}`
    const children = nodesOf(id, inside, separator, depth + 1)
    const [only] = children
    return only && children.length === 1 ? { ...only, name: name + separator + only.name } : { id, name, children }
  })
  return [own, inner].flatMap((nodes) => nodes.sort((a, b) => byName(a.name, b.name)))
}

export function rowsOf(nodes: readonly TreeNode[], isOpen: (node: TreeNode) => boolean, above?: TreeRow): TreeRow[] {
  return nodes.flatMap((node, index) => {
    const place = { level: (above?.level ?? 0) + 1, parent: above?.id, position: index + 1, siblings: nodes.length }
    const row = { ...node, ...place, isOpen: node.children && isOpen(node) }
    return row.isOpen ? [row, ...rowsOf(node.children ?? [], isOpen, row)] : row
  })
}

/** The row that a key moves to. `typed` is the start of a name. */
export function rowAfter(rows: readonly TreeRow[], index: number, key: string, typed: string): TreeRow | undefined {
  const row = rows[index]
  const steps: Record<string, number> = {
    ArrowDown: 1,
    ArrowUp: -1,
    PageDown: 15,
    PageUp: -15,
    Home: -Infinity,
    End: Infinity,
  }
  const step = steps[key]
  if (step) return rows[Math.max(0, Math.min(rows.length - 1, index + step))]
  if (key === 'ArrowLeft') return rows.find(({ id }) => id === row?.parent)
  if (key === 'ArrowRight') return rows.find(({ parent }) => parent === row?.id)
  const from = typed.length > 1 ? index : index + 1
  const fromHere = typed ? [...rows.slice(from), ...rows.slice(0, from)] : []
  return fromHere.find(({ name }) => name.toLowerCase().startsWith(typed.toLowerCase()))
}
