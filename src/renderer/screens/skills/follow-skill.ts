import { useEffect } from 'react'
import type { SkillRow } from '../../../core'
import { replaceRoute } from '../../state/route'
import { useMoved } from '../../state/use-moved'

const follow = (key: string): void => replaceRoute({ screen: 'skill', key })

/** Takes the page to where its skill is now, if no row has its key. True until the skill is known to be gone. */
export function useFollowSkill(lostKey: string | undefined, rows: readonly SkillRow[]): boolean {
  // The path may have become a link to the skill: one that led nowhere is mended, or the folder is moved and linked back.
  const linkedKey = lostKey && rows.find(({ paths }) => paths.includes(lostKey))?.key
  useEffect(() => {
    if (linkedKey) follow(linkedKey)
  }, [linkedKey])
  // A key with a NUL names an entry in a settings file, which is never moved.
  const mayHaveMoved = useMoved(linkedKey || lostKey?.includes('\0') ? undefined : lostKey, follow)
  return Boolean(linkedKey) || mayHaveMoved
}
