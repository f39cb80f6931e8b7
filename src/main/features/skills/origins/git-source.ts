// The skills in a downloaded repository. Its objects are read, and nothing is ever checked out.
import { posix } from 'node:path'
import {
  ancestors,
  code,
  InputError,
  NOT_PART,
  requireSourceWithinSize,
  requireWithinCount,
  requireWithinSize,
  skillsAmong,
  asHashed,
  MAX_FILE_BYTES,
  withRef,
  type Bundle,
  type GitSource,
  type SourceFolder,
} from '../../../../core'
import type { Download } from '../../../platform/git/download'

const MAX_VERSIONS = 200

interface Item {
  name: string
  mode: string
  id: string
  size: number
}

/** The source with a link's ref told from its folder: a branch's name may have slashes. */
export async function withRefKnown(download: Download, { refAndFolder, ...source }: GitSource): Promise<GitSource> {
  if (!refAndFolder) return source
  const [first = ''] = refAndFolder.split('/')
  const refs = /^([\da-f]{40}|HEAD)$/.test(first) ? [first] : await download.refs()
  const [ref] = refs.filter((name) => `${refAndFolder}/`.startsWith(`${name}/`)).sort((a, b) => b.length - a.length)
  if (!ref) throw new InputError(`${download.name} has no branch or tag that ${code(refAndFolder)} starts with.`)
  return withRef({ ...source, folder: refAndFolder.slice(ref.length + 1) }, ref === 'HEAD' ? undefined : ref)
}

/** Those in the source's folder, and those in the folders of `also`, even if they lie inside another skill. */
export async function readGitSource(
  download: Download,
  { ref, folder: within }: GitSource,
  also: readonly string[] = [],
): Promise<SourceFolder[]> {
  const commit = await download.fetch(ref)
  const items = await itemsOf(download, commit)
  const trees = new Map(items.flatMap(({ name, mode, id }) => (mode === '040000' ? [[name, id]] : [])))
  trees.set('', (await download.output(['rev-parse', `${commit}^{tree}`])).toString().trim())
  const names = items.filter(isFile).map(({ name }) => name)
  const folders = [
    ...skillsAmong(names, within),
    ...also.filter((each) => names.includes(posix.join(each, 'SKILL.md'))),
  ]

  const held = new Map(folders.map((folder): [string, Item[]] => [folder, []]))
  for (const item of items.filter(isFile)) {
    for (const above of ancestors(posix, posix.dirname(item.name))) {
      const folder = above === '.' ? '' : above
      held.get(folder)?.push({ ...item, name: item.name.slice(folder === '' ? 0 : folder.length + 1) })
    }
  }
  const parts = [...held].map(([folder, all]) => ({ folder, own: partOfSkill(all) }))
  const blobs = await blobsOf(
    download,
    parts.flatMap(({ own }) => (typeof own === 'string' ? [] : own)),
  )
  return parts.map(({ folder, own }) => ({
    folder,
    treeId: trees.get(folder),
    files: typeof own === 'string' ? own : bundleOf(own, blobs),
  }))
}

/** The files that one of these folders had at this commit or before it, if any had this hash. */
export async function earlierVersion(
  download: Download,
  commit: string,
  folders: readonly string[],
  hash: string,
): Promise<Bundle | undefined> {
  for (const folder of folders) {
    const line = ['--literal-pathspecs', 'rev-list', `--max-count=${MAX_VERSIONS}`, commit, '--', folder || '.']
    const commits = (await download.output(line)).toString().split('\n').filter(Boolean)
    const input = commits.map((each) => `${each}:${folder}\n`).join('')
    const found = (await download.output(['cat-file', '--batch-check'], { input })).toString()
    const trees = [...new Set([...found.matchAll(/^([\da-f]+) tree \d+$/gm)].map(([, id = '']) => id))]
    for (const tree of trees.includes(hash) ? [hash] : trees) {
      const own = partOfSkill((await itemsOf(download, tree)).filter(isFile))
      const bundle = typeof own === 'string' ? undefined : bundleOf(own, await blobsOf(download, own))
      if (bundle && (tree === hash || asHashed(bundle, hash))) return bundle
    }
  }
  return undefined
}

/** Or a link. A submodule is neither. */
const isFile = ({ mode }: Item): boolean => /^1[02]0/.test(mode)

async function itemsOf(download: Download, tree: string): Promise<Item[]> {
  const listing = await download.output(['ls-tree', '-r', '-t', '-l', '-z', '--full-tree', tree])
  const records = listing.toString().matchAll(/(\d+) \w+ ([\da-f]+) +(\d+|-)\t([^\0]*)\0/g)
  return [...records].map(([, mode = '', id = '', size, name = '']) => ({ name, mode, id, size: Number(size) }))
}

/** The items that belong to a skill, or why it is not read. */
function partOfSkill(items: readonly Item[]): Item[] | string {
  const own = items.filter(({ name }) => !name.split('/').some((part) => NOT_PART.includes(part)))
  const large = own.find(({ size }) => size > MAX_FILE_BYTES)
  if (large) return `${code(large.name)} is larger than ${MAX_FILE_BYTES / 2 ** 20} MiB, the most that Foreword writes.`
  try {
    requireWithinCount('It', own.length)
    requireWithinSize('It', sizeOf(own))
    return own
  } catch (error) {
    return (error as InputError).message
  }
}

const sizeOf = (items: readonly Item[]): number => items.reduce((sum, { size }) => sum + size, 0)

async function blobsOf(download: Download, items: readonly Item[]): Promise<Map<string, Uint8Array>> {
  requireSourceWithinSize(download.name, sizeOf(items))
  const unique = [...new Map(items.map((item) => [item.id, item])).values()]
  const input = unique.map(({ id }) => `${id}\n`).join('')
  const output = await download.output(['cat-file', '--batch'], { input, maxBytes: Infinity })
  let at = 0
  return new Map(
    unique.map(({ id, size }) => {
      const start = output.indexOf('\n', at) + 1
      at = start + size + 1
      // A copy, since a part would take the whole along to another thread.
      return [id, new Uint8Array(output.subarray(start, start + size))]
    }),
  )
}

function bundleOf(items: readonly Item[], blobs: ReadonlyMap<string, Uint8Array>): Bundle {
  const bundle: Bundle = new Map()
  for (const { name, mode, id } of items) {
    const bytes = blobs.get(id) ?? new Uint8Array()
    if (mode === '120000') bundle.set(name, { kind: 'link', target: Buffer.from(bytes).toString() })
    else bundle.set(name, { kind: 'file', bytes, isExecutable: mode === '100755' })
  }
  return bundle
}
