// The three-way merge of a skill's files. What cannot be merged stays as it is until the user has chosen.
import { editorText, savedLike } from '../changes/edited-text'
import { ABSENT, isSame, type Contents } from '../disk/contents'
import { stampOf } from '../disk/stamps'
import type { Bundle } from '../skills/bundle'
import { isAlike, isText, NOT_ALWAYS_INSTALLED } from '../skills/origins/edits'
import { mergeText } from '../text/merge'

export interface Conflict {
  name: string
  why: 'both-changed' | 'no-base' | 'deleted-upstream' | 'deleted-here'
  /** Of the user's file. A choice holds only while that is unchanged. */
  stamp: string
  mine: Contents
  theirs: Contents
  /** For text: all that did merge, with one side's lines wherever the two clash. */
  drafts?: { mine: string; theirs: string }
}

export type Choice = 'mine' | 'theirs' | { text: string }

export function mergeSkill(
  sides: { base?: Bundle; mine: Bundle; theirs: Bundle },
  choiceFor: (conflict: Conflict) => Choice | undefined = () => undefined,
): { bundle: Bundle; conflicts: Conflict[] } {
  const bundle: Bundle = new Map()
  const conflicts: Conflict[] = []
  for (const name of new Set([...sides.mine.keys(), ...sides.theirs.keys()])) {
    const [base = ABSENT, mine = ABSENT, theirs = ABSENT] = [sides.base, sides.mine, sides.theirs].map((side) =>
      side?.get(name),
    )
    if (mine.kind === 'absent' && base.kind !== 'absent' && NOT_ALWAYS_INSTALLED.test(name)) continue
    let merged = mergeFile(base, mine, theirs)
    if ('why' in merged) {
      const stamp = mine.kind === 'link' ? `link ${mine.target}` : stampOf(mine)
      const conflict: Conflict = { ...merged, why: sides.base ? merged.why : 'no-base', name, stamp, mine, theirs }
      const choice = choiceFor(conflict)
      if (!choice) conflicts.push(conflict)
      merged = chosen(conflict, choice ?? 'mine')
    }
    merged = withRunBit(merged, base, mine, theirs)
    if (merged.kind !== 'absent') bundle.set(name, merged)
  }
  return { bundle, conflicts }
}

function mergeFile(base: Contents, mine: Contents, theirs: Contents): Contents | Pick<Conflict, 'why' | 'drafts'> {
  if (isAlike(base, theirs) || isAlike(mine, theirs)) return isSame(mine, base) ? theirs : mine
  if (isSame(base, mine)) return theirs
  if (isAlike(base, mine)) return isText(theirs) ? savedLike(mine, editorText(theirs)) : theirs
  if (theirs.kind === 'absent') return { why: 'deleted-upstream' }
  if (mine.kind === 'absent') return { why: 'deleted-here' }
  if (!isText(mine) || !isText(theirs)) return { why: 'both-changed' }
  const texts = { mine: editorText(mine), theirs: editorText(theirs) }
  if (!isText(base)) return { why: 'both-changed', drafts: texts }
  const merged = mergeText({ base: editorText(base), ...texts })
  if (merged.isClean) return savedLike(mine, merged.text)
  const draft = (side: 'mine' | 'theirs'): string =>
    merged.parts.map((part) => (typeof part === 'string' ? part : part[side])).join('')
  return { why: 'both-changed', drafts: { mine: draft('mine'), theirs: draft('theirs') } }
}

/** The run bit is merged apart from the text: it is the user's, unless the source has changed it. */
function withRunBit(merged: Contents, base: Contents, mine: Contents, theirs: Contents): Contents {
  if (merged.kind !== 'file' || mine.kind !== 'file' || theirs.kind !== 'file') return merged
  const [was, own, now] = [base, mine, theirs].map((each) => each.kind === 'file' && each.isExecutable === true)
  return { ...merged, isExecutable: was === now ? own : now }
}

/** Taking a side settles only the lines that clash. */
function chosen(conflict: Conflict, choice: Choice): Contents {
  if (typeof choice !== 'string') return savedLike(conflict.mine, choice.text)
  return conflict.drafts ? savedLike(conflict.mine, conflict.drafts[choice]) : conflict[choice]
}
