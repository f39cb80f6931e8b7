import type { ReactElement } from 'react'
import { useStore } from 'zustand'
import { PERSONAL } from '../../../shared/projects'
import { review } from '../../parts/changes/review'
import { convert } from '../../parts/findings/convert'
import { askToAllow } from '../../parts/history/allow'
import { call } from '../../state/api'
import { attempt } from '../../state/app'
import { baseName, foldersDownTo, fromHome } from '../../state/paths'
import { openFile } from '../../state/route'
import { useAnswer } from '../../state/use-answer'
import { useConnection } from '../../state/web-bridge'
import { Prose } from '../../ui/prose'
import type { Buffer } from './buffer'
import { twinOf } from './buffers'

function Banner({
  text,
  action,
}: {
  text: string
  action?: [label: string, run: () => Promise<unknown>]
}): ReactElement {
  return (
    <div className="banner" role="note">
      <p>
        <Prose>{text}</Prose>
      </p>
      {action && (
        <button className="button" onClick={() => attempt(action[1]())}>
          {action[0]}
        </button>
      )}
    </div>
  )
}

/** What stands between this file and an ordinary save. `failure` is why it cannot be read just now. */
export function FileBanner({ buffer, failure }: { buffer: Buffer; failure?: string }): ReactElement | null {
  const { path, lock, isOfPlugin, exists, isUtf8, stamp } = useStore(buffer.store, ({ file }) => file)
  const isLost = useConnection((state) => state.isLost)
  const [latest] =
    useAnswer('history.timeline', exists ? undefined : { path, limit: 1 }, 'history.changed').value?.items ?? []
  const encoding = useAnswer('files.encodingTrouble', isUtf8 ? undefined : { path }).value
  const movedTo = useAnswer('history.movedTo', exists ? undefined : { path }, 'history.changed').value
  if (isLost) return null
  if (isOfPlugin && !failure) {
    const folder = foldersDownTo(path).at(-2) ?? path
    const copy = (): Promise<unknown> => review(call('skills.planImport', { folder, to: PERSONAL }))
    const text = 'This file belongs to a plugin, and an update would replace any edit, so it is read-only.'
    return <Banner text={text} action={baseName(path) === 'SKILL.md' ? ['Copy to my skills', copy] : undefined} />
  }
  const obstacle = failure ?? lock
  if (obstacle) return <Banner text={obstacle} />
  const twin = twinOf(buffer)
  if (twin)
    return (
      <Banner
        text={`\`${fromHome(twin)}\` is the same file, and has unsaved text in its own tab.`}
        action={['Go there', () => Promise.resolve(openFile(twin))]}
      />
    )
  if (encoding?.trouble === 'mixed')
    return <Banner text={`${encoding.message} Saving would replace what cannot be shown.`} />
  if (!isUtf8) {
    const text =
      'This file is not saved as UTF-8, so some of its characters cannot be shown. Convert it before you edit it: saving would replace them.'
    return <Banner text={text} action={['Convert to UTF-8…', () => convert(path)]} />
  }
  const version = latest?.state === 'absent' ? latest.previous : undefined
  const isStranded = !exists && buffer.base.stamp !== stamp
  if (movedTo && isStranded)
    return (
      <Banner
        text={`This file was moved to \`${fromHome(movedTo)}\`. Your unsaved text is still here, and Save would make a second file.`}
        action={['Open the moved file', () => Promise.resolve(openFile(movedTo))]}
      />
    )
  if (!version && !isStranded) return null
  const rest = isStranded ? 'Its text is still here, and Save makes the file again.' : 'History has an earlier version.'
  return (
    <Banner
      text={`This file was deleted, or moved. ${rest}`}
      action={version ? ['Bring it back…', () => review(call('history.planRestore', { path, version }))] : undefined}
    />
  )
}

export function NotKeptBanner({ buffer }: { buffer: Buffer }): ReactElement | null {
  const { path, realPath = path, exists, notKept, isUnconfirmed } = useStore(buffer.store, ({ file }) => file)
  if (!notKept || !exists) return null
  if (!isUnconfirmed) return <Banner text={`History does not have this text. ${notKept}`} />
  const text = `\`${fromHome(realPath)}\` is outside the project that points to it, so history does not have its text.`
  return <Banner text={text} action={['Keep its history…', () => Promise.resolve(askToAllow(path))]} />
}
