import type { ReactElement } from 'react'
import type { LinkedSkill } from '../../../shared/skills'
import { fromHome } from '../../state/paths'
import { Choice } from '../../ui/choice'
import { count } from '../../ui/format'
import { Prose } from '../../ui/prose'

const WORDS = {
  delete: {
    options: { link: 'Remove the link', files: 'Delete the real files' },
    link: 'The files there stay as they are.',
    files: 'The files there are deleted, and the links to them too.',
  },
  move: {
    options: { link: 'Move the link', files: 'Move the real files' },
    link: 'The files there stay as they are.',
    files: 'The files are taken out of there.',
  },
  rename: {
    options: { link: 'Rename a copy', files: 'Rename the real files' },
    link: 'The files there stay as they are, and a renamed copy replaces the link.',
    files: 'The folder there is renamed, and the links follow it.',
  },
}

interface Props {
  verb: keyof typeof WORDS
  linked: readonly LinkedSkill[]
  realFiles: boolean
  onChange: (realFiles: boolean) => void
}

/** For skills that are only linked in: whether an action is on the links, or on the files that they lead to. */
export function LinkedChoice({ verb, linked, realFiles, onChange }: Props): ReactElement | null {
  const [first] = linked
  if (!first) return null
  const value = realFiles ? 'files' : 'link'
  const where =
    linked.length === 1
      ? `\`${first.name}\` is reached through a link to \`${fromHome(first.folder)}\`.`
      : `${count(linked.length, 'skill')} are reached through links to other folders, such as \`${fromHome(first.folder)}\`.`
  return (
    <div className="linked-choice">
      <p>
        <Prose>{where}</Prose>
      </p>
      <Choice
        label="What to change"
        options={WORDS[verb].options}
        value={value}
        onChange={(next) => onChange(next === 'files')}
      />
      <p className="faint">{WORDS[verb][value]}</p>
    </div>
  )
}
