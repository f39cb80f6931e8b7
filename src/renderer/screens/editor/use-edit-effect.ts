import { useEffect } from 'react'
import type { EditEffect } from '../../../core'
import type { LibraryReaders } from '../../../shared/library'
import type { Answer } from '../../state/answer'
import { agentInfo, useApp } from '../../state/app'
import { isWithin } from '../../state/paths'
import { useAnswer } from '../../state/use-answer'
import { list } from '../../ui/format'
import type { Buffer } from './buffer'
import { setMarks, type Marks } from './code/marks'

function limitsOf({ receptions }: EditEffect): Marks['limits'] {
  const lines = new Set(receptions.flatMap(({ cut }) => cut?.line ?? []))
  return [...lines].map((line) => {
    const names = receptions.filter(({ cut }) => cut?.line === line).map(({ agent }) => agentInfo(agent).name)
    return { line, text: `${list(names)} ${names.length === 1 ? 'stops' : 'stop'} reading in this line` }
  })
}

/** For a file of the library, the copies that the unsaved text would reach. */
export function useLibraryReaders(path: string, text: string): Answer<LibraryReaders | null> {
  const library = useApp(({ settings }) => settings.library)
  const question = library !== undefined && isWithin(library, path) ? { path, text } : undefined
  return useAnswer('library.readers', question, ['preview.stale', 'projects.changed', 'history.changed'])
}

/** What the unsaved text would do, also drawn in the editor. */
export function useEditEffect(buffer: Buffer, text: string): Answer<EditEffect> {
  const agents = useApp(({ settings }) => settings.agents)
  // Some marks come from the project's inspection, which follows a save.
  const answer = useAnswer('files.effect', { path: buffer.path, text, agents }, ['preview.stale', 'projects.changed'])
  const effect = answer.value
  useEffect(() => {
    // Marks for older text would land in the wrong places. Those already drawn move with the typing.
    if (!effect || buffer.text !== text) return
    buffer.view.dispatch({ effects: setMarks.of({ ranges: effect.marks, limits: limitsOf(effect) }) })
  }, [buffer, effect, text])
  return answer
}
