import { call } from '../../state/api'
import { attempt } from '../../state/app'
import { fromHome } from '../../state/paths'
import { Ask } from '../../ui/ask'
import { showDialog } from '../../ui/dialogs'

/** Asks about a file that a project points to outside itself. The question names the real file, not the link. */
export function askToAllow(path: string): void {
  attempt(
    call('files.open', { path }).then(({ realPath = path }) =>
      showDialog(
        <Ask
          title="Allow this file outside the project?"
          about={`Foreword will keep the versions of \`${fromHome(realPath)}\` in its history, and save to it without asking again.`}
          action="Allow"
          onAnswer={() => call('files.confirm', { path })}
        />,
      ),
    ),
  )
}
