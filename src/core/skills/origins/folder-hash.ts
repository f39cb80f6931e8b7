// The two hashes by which a lock file names a version of a skill.
import { isUtf8 } from 'node:buffer'
import { groupBy } from '../../base/group-by'
import { byteOrder } from '../../text/order'
import { createHash } from '../../text/slow-to-load'
import type { Bundle } from '../bundle'

/** Of each regular file's name and bytes. Links do not count. */
export function contentHash(bundle: Bundle): string {
  const hash = createHash('sha256')
  for (const [name, contents] of [...bundle].sort(([a], [b]) => a.localeCompare(b)))
    if (contents.kind === 'file') hash.update(name).update(contents.bytes)
  return hash.digest('hex')
}

/** The id that git would give the folder. */
export function treeId(bundle: Bundle): string {
  const items = groupBy([...bundle], ([name]) => /^[^/]*\/?/.exec(name)?.[0] ?? name)
  const lines = [...items]
    .sort(([a], [b]) => byteOrder(a, b))
    .flatMap(([name, inside]) => {
      const [[, contents]] = inside
      const [mode, id] = name.endsWith('/')
        ? ['40000', treeId(new Map(inside.map(([at, each]) => [at.slice(name.length), each])))]
        : contents.kind === 'link'
          ? ['120000', objectId('blob', Buffer.from(contents.target))]
          : [contents.isExecutable ? '100755' : '100644', objectId('blob', contents.bytes)]
      return [Buffer.from(`${mode} ${name.replace(/\/$/, '')}\0`), Buffer.from(id, 'hex')]
    })
  return objectId('tree', Buffer.concat(lines))
}

function objectId(type: string, bytes: Uint8Array): string {
  return createHash('sha1').update(`${type} ${bytes.length}\0`).update(bytes).digest('hex')
}

const isTreeId = (hash: string): boolean => hash.length === 40

/** What a script or a file manager leaves in a folder, which is nobody's edit. */
export const LITTER = /(^|\/)(__pycache__\/|\.DS_Store$|Thumbs\.db$)/

/**
 * The files as they were when they had this hash, if nobody has edited them since. Litter, the line ends of a checkout
 * and the run bits that Windows lacks are not edits.
 */
export function asHashed(bundle: Bundle, hash: string): Bundle | undefined {
  const hashOf = isTreeId(hash) ? treeId : contentHash
  if (hashOf(bundle) === hash) return bundle
  const tidy: Bundle = new Map([...bundle].filter(([name]) => !LITTER.test(name)))
  const forms = [tidy, withText(tidy, (text) => text.replaceAll('\r\n', '\n'))]
  const others = isTreeId(hash)
    ? forms.map(withScriptsRunnable)
    : [withText(tidy, (text) => text.replace(/\r?\n/g, '\r\n'))]
  return [...forms, ...others].find((form) => hashOf(form) === hash)
}

type File = Extract<ReturnType<Bundle['get']>, { kind: 'file' }>

function withFiles(bundle: Bundle, change: (file: File) => File): Bundle {
  return new Map([...bundle].map(([name, each]) => [name, each.kind === 'file' ? change(each) : each]))
}

function withText(bundle: Bundle, change: (text: string) => string): Bundle {
  return withFiles(bundle, (file) =>
    isUtf8(file.bytes) ? { ...file, bytes: Buffer.from(change(Buffer.from(file.bytes).toString())) } : file,
  )
}

function withScriptsRunnable(bundle: Bundle): Bundle {
  return withFiles(bundle, (file) => ({ ...file, isExecutable: file.bytes[0] === 0x23 && file.bytes[1] === 0x21 }))
}
