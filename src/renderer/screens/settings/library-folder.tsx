import type { ReactElement } from 'react'
import { ChooseLibrary } from '../../parts/library/choose-library'
import { updateSettings, useApp } from '../../state/app'
import { fromHome } from '../../state/paths'
import { PathText } from '../../ui/path-text'

export function LibraryFolder(): ReactElement {
  const library = useApp(({ settings }) => settings.library)
  return (
    <section aria-labelledby="library-heading">
      <h2 id="library-heading">Library</h2>
      <p className="faint">The folder of your shared sections and personal rules. Choosing another changes no file.</p>
      <div className="card">
        <div className="line-up">
          {library ? <PathText>{fromHome(library)}</PathText> : <p>No folder is chosen.</p>}
          <span className="spacer" />
          {library && (
            <button className="button plain" onClick={() => updateSettings({ library: null })}>
              Stop using it
            </button>
          )}
          <ChooseLibrary>{library ? 'Choose another' : 'Choose a folder'}</ChooseLibrary>
        </div>
      </div>
    </section>
  )
}
