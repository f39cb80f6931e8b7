import type { ReactElement } from 'react'
import icon from '../../../resources/icon.svg'
import { COMMANDS, type CommandId } from '../../shared/commands'
import { call } from '../state/api'
import { attempt, useApp } from '../state/app'
import { keysText, shortcutOf } from '../state/keys'
import { fromHome } from '../state/paths'
import { Dialog } from '../ui/dialog'
import { closeDialog } from '../ui/dialogs'

const IN_THE_EDITOR = {
  'Find and replace': 'Mod+KeyF',
  'Undo typing': 'Mod+KeyZ',
  'Next field of a template': 'Tab',
  'Leave the fields': 'Escape',
}

export function Shortcuts(): ReactElement {
  const isDesktop = useApp((state) => state.isDesktop)
  const general = (Object.keys(COMMANDS) as CommandId[]).map((id) => [COMMANDS[id].label, shortcutOf(id)] as const)
  const editing = Object.entries(IN_THE_EDITOR).map(([label, keys]) => [label, keysText(keys)] as const)
  return (
    <Dialog
      title="Keyboard shortcuts"
      about={`${isDesktop ? '' : 'A browser keeps some of these for itself. '}The search box offers every command.`}
      size="medium"
      onClose={closeDialog}
    >
      <dl className="shortcuts">
        {[...general, ...editing].map(
          ([label, keys]) =>
            keys && (
              <div key={label}>
                <dt>{label}</dt>
                <dd>
                  <kbd>{keys}</kbd>
                </dd>
              </div>
            ),
        )}
      </dl>
    </Dialog>
  )
}

export function About(): ReactElement {
  const { version, dataFolder, isDesktop } = useApp()
  return (
    <Dialog title="About Foreword" onClose={closeDialog}>
      <div className="line-up about">
        <img src={icon} alt="" width={56} height={56} />
        <p>
          <b>Foreword {version}</b> shows the exact guidance text that each coding agent gets, and why. It runs nothing
          from your projects and uses the network only when you ask for skills or their updates. MIT licence.
        </p>
      </div>
      <p className="faint">
        Your settings, drafts, history and the log file are in <code>{fromHome(dataFolder)}</code>.
      </p>
      {isDesktop && (
        <div>
          <button type="button" className="button" onClick={() => attempt(call('app.showLog', null))}>
            Show the log file
          </button>
        </div>
      )}
    </Dialog>
  )
}
