// What counts as an edit of an installed skill, given the version that was installed.
import { isUtf8 } from 'node:buffer'
import { editorText } from '../../changes/edited-text'
import { ABSENT, isSame, type Contents } from '../../disk/contents'
import type { Bundle } from '../bundle'
import { withName } from '../with-name'
import { LITTER } from './folder-hash'

/** The `skills` command counts these in its hash, but does not install them. */
export const NOT_ALWAYS_INSTALLED = /(^|\/)(metadata\.json$|__pycache__\/|__pypackages__\/)/

export const isText = (contents: Contents): boolean =>
  contents.kind === 'file' && isUtf8(contents.bytes) && !contents.bytes.includes(0)

/** Line ends and a byte-order mark aside. */
export const isAlike = (a: Contents, b: Contents): boolean =>
  isSame(a, b) || (isText(a) && isText(b) && editorText(a) === editorText(b))

/** It keeps the name that it has in the lock file, whatever the source calls it. */
export function hasEdits(base: Bundle, mine: Bundle, skillName: string): boolean {
  const links = [...base].flatMap(([name, { kind }]) => (kind === 'link' ? `${name}/` : []))
  return [...new Set([...base.keys(), ...mine.keys()])].some((name) => {
    const [was, is] = [base.get(name) ?? ABSENT, mine.get(name) ?? ABSENT]
    if (LITTER.test(name) || isAlike(was, is)) return false
    if (/^skill\.md$/i.test(name) && isAlike(withName(was, skillName), is)) return false
    // A link may have been left out, or installed as a copy of what it leads to.
    if (is.kind === 'absent') return was.kind !== 'link' && !NOT_ALWAYS_INSTALLED.test(name)
    return !links.some((link) => `${name}/`.startsWith(link)) || ![...base.values()].some((each) => isSame(each, is))
  })
}
