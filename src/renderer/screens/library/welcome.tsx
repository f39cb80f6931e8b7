import type { ReactElement } from 'react'
import { ChooseLibrary } from '../../parts/library/choose-library'
import { useAnswer } from '../../state/use-answer'
import { count } from '../../ui/format'

export function Welcome({ isForPersonal }: { isForPersonal: boolean }): ReactElement {
  const { value: near = [] } = useAnswer('library.nearCopies', null, 'projects.changed')
  const [first] = near
  return (
    <div className="page library-welcome">
      <section aria-labelledby="welcome-heading">
        <h2 id="welcome-heading">
          {isForPersonal
            ? 'First, choose a folder to keep your personal rules in'
            : 'Write it once, and keep it in sync everywhere'}
        </h2>
        <p className="faint">
          The library is a plain folder of Markdown, such as your dotfiles or a team’s repository. An empty one will do.
        </p>
        <dl className="card">
          <div>
            <dt className="mono">security.md</dt>
            <dd>A section to share between projects. An update keeps each project’s own edits.</dd>
          </div>
          <div>
            <dt className="mono">personal.md</dt>
            <dd>Your own rules, for all your agents, on this machine and the next.</dd>
          </div>
          <div>
            <dt className="mono">personal.codex.md</dt>
            <dd>Rules for one agent.</dd>
          </div>
        </dl>
        <div className="line-up">
          <ChooseLibrary isMain>Choose a folder</ChooseLibrary>
          <span className="faint">Nothing is written until you have reviewed it.</span>
        </div>
        {first && (
          <p className="faint">
            “{first.title}” is already similar in {count(first.projects, 'project')}, and could be your first shared
            section.
          </p>
        )}
      </section>
    </div>
  )
}
